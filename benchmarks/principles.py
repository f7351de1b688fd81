"""Whether the coach's principles pay, and how much of weak play they explain: `python -m benchmarks.principles`."""

import math
import time
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import fmean, median

import click

from benchmarks.expert_games import Played, each_of, expert, games_of, keep_option, share
from benchmarks.principle_trials import Trial, trials_of
from spider_daily.rules.modes import MODES, Mode
from spider_engine.expert.answers import Report
from spider_engine.expert.coaching.principles import PRINCIPLES
from spider_engine.expert.reports import report
from spider_engine.expert.sight import seen_game
from spider_engine.expert.summaries import cost_of

COSTLY = 0.05
SHOWN = 3

modes_option = click.option(
    "--mode", "slugs", type=click.Choice(list(MODES)), multiple=True, default=("spider-2",)
)
deals_option = click.option("--deals", default=100, help="In each mode.")
jobs_option = click.option("--jobs", default=1)


@click.group()
def main() -> None:
    """The principles, on deals that neither training nor tuning used."""


@main.command()
@modes_option
@deals_option
@jobs_option
@keep_option
@click.option("--only", type=click.Choice(list(PRINCIPLES)), help="One principle, which is quicker.")
def pay(slugs: tuple[str, ...], only: str | None, deals: int, jobs: int, keep: Path | None) -> None:
    """What following each principle adds to the wins, and to the moves where both lines win."""
    by_deal = [trials for slug in slugs for trials in trials_of(MODES[slug], only, deals, jobs, keep)]
    for principle in [only] if only else PRINCIPLES:
        results = [_results(trials, principle) for trials in by_deal]
        wins = [[100 * (bool(ours) - bool(theirs)) for ours, theirs in deal] for deal in results]
        moves = [[ours - theirs for ours, theirs in deal if ours and theirs] for deal in results]
        click.echo(
            f"{principle:20} {sum(map(len, results)):6} pairs   wins {_mean(wins)}   moves {_mean(moves)}"
        )


def _results(trials: list[Trial], principle: str) -> list[tuple[int | None, int | None]]:
    return [result for trial in trials if trial.principle == principle for result in trial.results]


def _mean(by_deal: Sequence[Sequence[int]]) -> str:
    """Pairs from one deal are alike, so the error is taken over deals."""
    if not (count := sum(map(len, by_deal))):
        return "none"
    mean = sum(map(sum, by_deal)) / count
    error = math.sqrt(sum((sum(deal) - mean * len(deal)) ** 2 for deal in by_deal)) / count
    return f"{mean:+5.1f} ± {error:.1f}"


@main.command()
@modes_option
@deals_option
@jobs_option
@keep_option
def explain(slugs: tuple[str, ...], deals: int, jobs: int, keep: Path | None) -> None:
    """The share of costly decisions that get a principle, and the length of the lines that reports show."""
    for player in ("beginner", "lookahead"):
        judged = [
            each
            for mode in map(MODES.__getitem__, slugs)
            for each in each_of(
                partial(_judge, mode), games_of(player, mode, deals, jobs, keep), jobs, player
            )
        ]
        named = [each.principle for made, _ in judged for each in made.decisions if each.lost >= COSTLY]
        cut, whole = zip(*(lengths for made, _ in judged for lengths in _shown_lengths(made)), strict=True)
        click.echo(f"{player}: {len(judged)} reports, {fmean(seconds for _, seconds in judged):.2f} s each")
        click.echo(f"  with a principle: {share(map(bool, named))}; {dict(Counter(named).most_common())}")
        click.echo(
            f"  median of {len(cut)} lines shown: {median(cut)} moves to the key move, {median(whole)} in all"
        )


def _judge(mode: Mode, game: Played) -> tuple[Report, float]:
    seen, started = seen_game(game.record(mode)), time.process_time()
    return report(expert(), seen), time.process_time() - started


def _shown_lengths(made: Report) -> list[tuple[int, int]]:
    costs = [
        (cost, each.comparison.key_move + 1, len(each.comparison.better.plays))
        for each in made.decisions
        if each.comparison and (cost := cost_of(each.lost, each.moves_lost, won=bool(made.outcome)))
    ]
    return [(cut, whole) for _, cut, whole in sorted(costs, key=lambda each: -each[0])[:SHOWN]]


if __name__ == "__main__":
    main()
