"""`spider-daily evaluate`."""

import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import click

from spider_daily.cli.coaching import explain_with_progress, load_coach
from spider_daily.cli.options import mode_options, read_seeds, refuse_options, seconds_option, was_given
from spider_daily.cli.runs import Evaluation, restart_as_a_worker
from spider_daily.cli.saving import RecordFolder
from spider_daily.cli.terminal import plain
from spider_daily.evaluation import coach_reporting, puzzle_reporting, reporting
from spider_daily.evaluation.house_cache import HouseCache
from spider_daily.evaluation.loading import LEVELS, Unloadable, locate
from spider_daily.evaluation.outcomes import SEEDS, Outcome
from spider_daily.evaluation.pool import check_loads, cores
from spider_daily.evaluation.puzzle_set import Puzzles, suits_a_strategy
from spider_daily.evaluation.reporting import Run
from spider_daily.evaluation.trials import Deals
from spider_daily.puzzles import shipped
from spider_daily.rules.modes import Mode, SuitCount, VariantId, mode_of

# Windows waits on no more than 63 pipes at once.
_MOST_JOBS = 60 if sys.platform == "win32" else 512
_FOLDER = click.Path(file_okay=False, writable=True, path_type=Path)
_ONLY_FOR_DEALS = ("no_undo", "deal_on_empty", "deals", "seed_prefix", "explain", "save", "save_lost")


@click.command(context_settings={"show_default": True})
@click.argument("strategy", metavar="MODULE:FUNCTION")
@mode_options
@click.option("--deals", type=click.IntRange(1, len(SEEDS)), help="Only the first so many of the list.")
@click.option("--seed", "seeds", multiple=True, help="This deal in place of the list. Repeat for more.")
@click.option("--seed-prefix", metavar="TEXT", help="The deals TEXT-0, TEXT-1 and so on, for tuning.")
@click.option(
    "--puzzles", is_flag=True, help="Score it on the puzzles, by theme. --seed takes a puzzle's id."
)
@click.option("--against", metavar="LEVEL", help="A house player (1, 2 or 3), or another MODULE:FUNCTION.")
@click.option(
    "--explain", is_flag=True, help="Have the coach say what cost most. It takes a second or two a game."
)
@click.option("--save", type=_FOLDER, metavar="FOLDER", help="Write a record of each game there.")
@click.option("--save-lost", type=_FOLDER, metavar="FOLDER", help="Write a record of each lost game there.")
@click.option("--debug", is_flag=True, help="Play in this process with no time limit, so breakpoint() works.")
@seconds_option
@click.option("--jobs", type=click.IntRange(1, _MOST_JOBS), help="Processes.  [default: one for each core]")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with every deal's result.")
def evaluate(
    strategy: str,
    variant: VariantId,
    suits: SuitCount,
    no_undo: bool,
    deal_on_empty: bool,
    deals: int | None,
    seeds: tuple[str, ...],
    seed_prefix: str | None,
    puzzles: bool,
    against: str | None,
    explain: bool,
    save: Path | None,
    save_lost: Path | None,
    debug: bool,
    seconds: float,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Score a strategy on the seeds benchmark-0 to benchmark-999.

    MODULE is found in the current folder: bot:choose is the function `choose` in bot.py. It is handed a
    spider_daily.View, and returns an action, or None to give up. A house player's level may stand in its place.
    """
    if debug:
        restart_as_a_worker()
    mode = mode_of(variant, suits, undo=not no_undo, deal_on_empty=deal_on_empty)
    jobs = jobs or min(cores(), _MOST_JOBS)
    if puzzles:
        refuse_options("--puzzles plays no whole games", *_ONLY_FOR_DEALS)
        evaluation = Evaluation(Puzzles(), _chosen_puzzles(mode, seeds), jobs, seconds, debug)
        run, rival = _play(evaluation, strategy, against, [])
        if as_json:
            click.echo(json.dumps(puzzle_reporting.as_json(run, rival)))
        else:
            _print_lines(puzzle_reporting.as_text(run, rival))
        return

    evaluation = Evaluation(Deals(mode), _chosen_deals(seeds, seed_prefix, deals), jobs, seconds, debug)
    coach = load_coach() if explain else None
    wanted = ((save, False), (save_lost, True))
    folders = [RecordFolder(path, mode, only_lost) for path, only_lost in wanted if path]
    run, rival = _play(evaluation, strategy, against, folders)
    if as_json:
        result = reporting.as_json(mode, run, rival)
        if coach:
            result |= coach_reporting.as_json(explain_with_progress(coach, run.outcomes, jobs))
        click.echo(json.dumps(result))
    else:
        _print_lines(reporting.as_text(mode, run, rival))
        if coach:
            _print_lines(coach_reporting.as_text(explain_with_progress(coach, run.outcomes, jobs)))
    for folder in folders:
        click.echo(plain(folder.summary(run.outcomes)), err=True)


def _play(
    evaluation: Evaluation, strategy: str, against: str | None, folders: Sequence[RecordFolder]
) -> tuple[Run, Run | None]:
    def save(outcome: Outcome) -> None:
        for folder in folders:
            folder.save(outcome)

    try:
        locate(strategy)
        # Check the rival before the first run, which may take an hour.
        if against in LEVELS:
            locate(against)
        elif against is not None:
            check_loads(against, evaluation.trial)
        run = evaluation.run(strategy, save)
        return run, None if against is None else _rival(replace(evaluation, debug=False), against)
    except Unloadable as error:
        raise click.ClickException(plain(str(error))) from None


def _rival(evaluation: Evaluation, name: str) -> Run:
    if name not in LEVELS:
        return evaluation.run(name)
    cache = HouseCache(name, evaluation.trial.slug)
    return evaluation.run(name, cache.add, cache.read())


def _chosen_deals(seeds: Sequence[str], prefix: str | None, deals: int | None) -> Sequence[str]:
    if seeds and (deals or prefix):
        raise click.UsageError("--seed names its own deals: leave out --deals and --seed-prefix.")
    if prefix:
        return read_seeds([f"{prefix}-{number}" for number in range(deals or len(SEEDS))], "--seed-prefix")
    return read_seeds(seeds) or SEEDS[:deals]


def _chosen_puzzles(mode: Mode, ids: Sequence[str]) -> Sequence[str]:
    """Those of every kind of game, unless the command names a variant or a number of suits."""
    any_variant, any_suits = not was_given("variant"), not was_given("suits")
    usable = [
        puzzle.id
        for puzzle in shipped().values()
        if (any_variant or puzzle.mode.variant == mode.variant)
        and (any_suits or puzzle.mode.suits == mode.suits)
        and suits_a_strategy(puzzle)
    ]
    if not usable:
        raise click.UsageError(f"There are no puzzles of {mode.title}.")
    if unknown := [each for each in ids if each not in usable]:
        raise click.BadParameter(f"{unknown[0]!r} is not the id of one of these puzzles", param_hint="--seed")
    return list(dict.fromkeys(ids)) or usable


def _print_lines(lines: Iterable[str]) -> None:
    click.echo(plain("\n".join(lines)))
