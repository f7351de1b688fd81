"""`spider-daily evaluate`."""

import json
import math
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote

import click
from tqdm import tqdm

from spider_daily.cli.terminal import plain
from spider_daily.evaluation import reporting
from spider_daily.evaluation.house_cache import HouseCache
from spider_daily.evaluation.loading import LEVELS, Unloadable, locate
from spider_daily.evaluation.outcomes import SEEDS, Outcome
from spider_daily.evaluation.pool import check_loads, cores, play_deals
from spider_daily.evaluation.reporting import Run
from spider_daily.rules.errors import Malformed
from spider_daily.rules.modes import SUIT_COUNTS, VARIANTS, Mode, SuitCount
from spider_daily.rules.seeds import normalise_seed

# Windows waits on no more than 63 pipes at once.
_MOST_JOBS = 60 if sys.platform == "win32" else 512


@click.command(context_settings={"show_default": True})
@click.argument("strategy", metavar="MODULE:FUNCTION")
@click.option("--variant", type=click.Choice(list(VARIANTS)), default="spider")
@click.option("--suits", type=click.Choice(SUIT_COUNTS), default=4)
@click.option("--no-undo", is_flag=True, help="Refuse undo and redo.")
@click.option("--deal-on-empty", is_flag=True, help="The stock may be dealt onto empty columns.")
@click.option("--deals", type=click.IntRange(1, len(SEEDS)), help="Only the first so many of the list.")
@click.option("--seed", "seeds", multiple=True, help="This deal in place of the list. Repeat for more.")
@click.option("--seed-prefix", metavar="TEXT", help="The deals TEXT-0, TEXT-1 and so on, for tuning.")
@click.option("--against", metavar="LEVEL", help="A house player (1, 2 or 3), or another MODULE:FUNCTION.")
@click.option(
    "--save-lost",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    metavar="FOLDER",
    help="Write a record of each lost game there.",
)
@click.option(
    "--seconds", type=click.FloatRange(0.1), default=10, help="The longest that one action may take."
)
@click.option("--jobs", type=click.IntRange(1, _MOST_JOBS), help="Processes.  [default: one for each core]")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with every deal's result.")
def evaluate(
    strategy: str,
    variant: str,
    suits: SuitCount,
    no_undo: bool,
    deal_on_empty: bool,
    deals: int | None,
    seeds: tuple[str, ...],
    seed_prefix: str | None,
    against: str | None,
    save_lost: Path | None,
    seconds: float,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Score a strategy on the seeds benchmark-0 to benchmark-999.

    MODULE is found in the current folder: bot:choose is the function `choose` in bot.py. It is handed a
    spider_daily.View, and returns an action, or None to give up. A house player's level may stand in its place.
    """
    if math.isnan(seconds):
        raise click.BadParameter("must be a number", param_hint="--seconds")
    mode = Mode(VARIANTS[variant], suits, undo=not no_undo, deal_on_empty=deal_on_empty)
    evaluation = _Evaluation(
        mode, _chosen(seeds, seed_prefix, deals), jobs or min(cores(), _MOST_JOBS), seconds
    )
    try:
        locate(strategy)
        # Check the rival before the first run, which may take an hour.
        if against in LEVELS:
            locate(against)
        elif against is not None:
            check_loads(against, mode)
        run = evaluation.run(strategy, {}, _saver(save_lost, mode))
        rival = None if against is None else _rival(evaluation, against)
    except Unloadable as error:
        raise click.ClickException(plain(str(error))) from None
    if as_json:
        click.echo(json.dumps(reporting.as_json(mode, run, rival)))
    else:
        click.echo(plain("\n".join(reporting.as_text(mode, run, rival))))
    if save_lost:
        lost = sum(not outcome.won for outcome in run.outcomes)
        earlier = len(list(save_lost.glob(f"{mode.slug}-*.json"))) - lost
        beside = f", beside {earlier} from earlier runs" if earlier > 0 else ""
        click.echo(plain(f"Lost games saved in {save_lost}: {lost}{beside}"), err=True)


@dataclass(frozen=True, slots=True)
class _Evaluation:
    mode: Mode
    seeds: Sequence[str]
    jobs: int
    seconds: float

    def run(self, name: str, known: dict[str, Outcome], keep: Callable[[Outcome], None]) -> Run:
        missing = [seed for seed in self.seeds if seed not in known]
        played = play_deals(name, self.mode, missing, self.jobs, math.inf if name in LEVELS else self.seconds)
        wins, traced = 0, False
        # With `disable=None`, the bar shows only on a terminal.
        bar = tqdm(played, Run(name, ()).title, len(missing), leave=False, unit="deal", disable=None)
        with closing(played), bar:
            for outcome in bar:
                keep(outcome)
                known[outcome.seed] = replace(outcome, record=None)
                wins += outcome.won
                bar.set_postfix(won=wins, refresh=False)
                if outcome.fault:
                    tqdm.write(plain(f"{name} lost {outcome.seed}, {outcome.fault}"), sys.stderr)
                if outcome.traceback and not traced:
                    tqdm.write(plain(outcome.traceback), sys.stderr)
                    traced = True
        return Run(name, [known[seed] for seed in self.seeds])


def _rival(evaluation: _Evaluation, name: str) -> Run:
    if name not in LEVELS:
        return evaluation.run(name, {}, lambda _: None)
    cache = HouseCache(name, evaluation.mode)
    return evaluation.run(name, cache.read(), cache.add)


def _chosen(seeds: Sequence[str], prefix: str | None, deals: int | None) -> Sequence[str]:
    if seeds and (deals or prefix):
        raise click.UsageError("--seed names its own deals: leave out --deals and --seed-prefix.")
    if prefix:
        seeds = [f"{prefix}-{number}" for number in range(deals or len(SEEDS))]
    try:
        return list(dict.fromkeys(map(normalise_seed, seeds))) or SEEDS[:deals]
    except Malformed as error:
        raise click.BadParameter(str(error), param_hint="--seed-prefix" if prefix else "--seed") from None


def _saver(folder: Path | None, mode: Mode) -> Callable[[Outcome], None]:
    def save(outcome: Outcome) -> None:
        if folder and outcome.record:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                (folder / f"{mode.slug}-{quote(outcome.seed, safe='')}.json").write_text(outcome.record)
            except OSError as error:
                raise click.ClickException(f"cannot save a game in {folder}: {error.strerror}") from None

    return save
