"""How well the expert plays, judges and grades. Run as `python -m benchmarks.expert`.

Times are CPU time, and ± is one standard error. A smaller `--deals` repeats the first part of a larger run.
"""

import math
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from benchmarks.expert_blunders import plant
from benchmarks.expert_games import (
    HOUSE,
    PLAYERS,
    Played,
    deal,
    each_of,
    expert,
    games_of,
    hinted_line,
    keep_option,
    share,
)
from spider_daily.rules.actions import Play
from spider_daily.rules.modes import MODES, Mode
from spider_engine.expert.answers import GRADES, Grade
from spider_engine.expert.grading import grade
from spider_engine.expert.hints import advise
from spider_engine.expert.house import play_game
from spider_engine.expert.reports import agreement, report
from spider_engine.expert.sight import Sight, seen_game


def options(deals: int, *, keeps: bool = True) -> Callable[[Callable[..., None]], click.Command]:
    def command(function: Callable[..., None]) -> click.Command:
        mode = click.Choice(list(MODES))
        shared: list[Any] = [
            click.option(
                "--mode", type=mode, metavar="MODE", default="spider-4", callback=lambda *a: MODES[a[2]]
            ),
            click.option("--deals", type=click.IntRange(2), default=deals, show_default=True),
            click.option("--jobs", type=click.IntRange(1), default=1, help="Processes."),
        ]
        if keeps:
            shared.append(keep_option)
        for option in shared:
            function = option(function)
        return main.command()(function)

    return command


@click.group()
def main() -> None:
    """Measure the expert, never undoing."""


@options(deals=1000)
@click.option("--player", type=click.Choice(PLAYERS), default="hints", show_default=True)
def wins(player: str, mode: Mode, deals: int, jobs: int, keep: Path | None) -> None:
    """How often a player wins, and for hints how true their chances are."""
    games = games_of(player, mode, deals, jobs, keep)
    won = [game.won(mode) for game in games]
    moves = [len(game.actions) for game, is_won in zip(games, won, strict=True) if is_won]
    seconds = [game.seconds for game in games]
    print(
        f"{player}, {mode.slug}: won {share(won)}; a median of {statistics.median(moves or [0]):.0f} moves a win; "
        f"{statistics.mean(seconds):.2f} s a game, {max(seconds):.1f} s at most"
    )
    for tenth in range(10):
        _print_tenth(tenth, games, won)


def _print_tenth(tenth: int, games: list[Played], won: list[bool]) -> None:
    """A game's hints share its outcome, so the error is that of the games and not of the hints."""
    rows = []
    for game, is_won in zip(games, won, strict=True):
        if hints := [(chance, count) for chance, count in game.chances if int(10 * chance) == tenth]:
            rows.append(
                (sum(count for _, count in hints), sum(chance * count for chance, count in hints), is_won)
            )
    if total := sum(count for count, _, _ in rows):
        said = sum(chances for _, chances, _ in rows) / total
        happened = sum(count * is_won for count, _, is_won in rows) / total
        error = math.hypot(*(count * (is_won - happened) for count, _, is_won in rows)) / total
        print(
            f"  said {said:.1%}, won {happened:.1%} ± {100 * error:.1f} ({total} hints in {len(rows)} games)"
        )


@options(deals=20, keeps=False)
def hint_times(mode: Mode, deals: int, jobs: int) -> None:
    """How long a hint takes, asked for before every move."""
    times = [ms for game in each_of(partial(_time_hints, mode), range(deals), jobs, "hints") for ms in game]
    median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(
        f"{mode.slug}: {len(times)} hints; median {median:.0f} ms, 95th percentile {high:.0f}, most {max(times):.0f}"
    )


def _time_hints(mode: Mode, number: int) -> list[float]:
    times = []

    def player(sight: Sight) -> Sequence[Play]:
        started = time.process_time()
        advice = advise(expert(), sight)
        times.append(1000 * (time.process_time() - started))
        return advice.line[:1]

    layout = deal(mode, number)
    if play_game(mode, layout, player) != play_game(mode, layout, hinted_line):
        raise click.ClickException(f"The hints left their line in deal {number}.")
    return times


@options(deals=30)
@click.option(
    "--agreement", "agrees", is_flag=True, help="Also each game's agreement with the strongest level."
)
def reports(agrees: bool, mode: Mode, deals: int, jobs: int, keep: Path | None) -> None:
    """The accuracy of each house player, and how long a report takes."""
    for player in (*HOUSE, "hints") if agrees else HOUSE:
        games = games_of(player, mode, deals, jobs, keep)
        judged = list(each_of(partial(_judge, mode, agrees), games, jobs, "reports"))
        accuracies, cards, seconds, agreements = zip(*judged, strict=True)
        print(
            f"{player}, {mode.slug}: accuracy {_mean(accuracies)}; the cards gave {_mean(cards)} points; "
            f"a report takes {statistics.mean(seconds):.1f} s, "
            f"{max(seconds):.1f} s at most; the longest game has {max(len(game.actions) for game in games)} moves"
            + (f"; agreement {_mean([100 * each for each in agreements])}" if agrees else "")
        )


def _judge(mode: Mode, agrees: bool, played: Played) -> tuple[float, ...]:
    game, started = seen_game(played.record(mode)), time.process_time()
    made = report(expert(), game)
    seconds = time.process_time() - started
    return made.accuracy or 0, 100 * made.cards, seconds, (agrees and agreement(expert(), game)) or 0


def _mean(values: Sequence[float]) -> str:
    return f"{statistics.mean(values):.1f} ± {statistics.stdev(values) / math.sqrt(len(values)):.1f}"


@options(deals=300)
def blunders(mode: Mode, deals: int, jobs: int, keep: Path | None) -> None:
    """How many planted blunders of 10 points or more the report finds."""
    games = games_of("hints", mode, deals, jobs, keep)
    tried = each_of(partial(plant, mode), games, jobs, "blunders")
    planted = [each for each in tried if each]
    print(
        f"{mode.slug}: among the three costliest decisions: {share(each.among_costliest for each in planted)}"
    )
    print(f"said to cost 5 points or more: {share(each.lost >= 0.05 for each in planted)}")
    if len(planted) > 1:
        measured, said = (
            _mean([100 * each.cost for each in planted]),
            _mean([100 * each.lost for each in planted]),
        )
        print(f"points lost: {measured} when played out, {said} by the report")


@options(deals=300)
@click.option(
    "--player", type=click.Choice(["beginner", "lookahead"]), default="lookahead", show_default=True
)
def grades(player: str, mode: Mode, deals: int, jobs: int, keep: Path | None) -> None:
    """How a player that has no part in grading fares in each grade."""
    games = games_of(player, mode, deals, jobs, keep)
    graded, seconds = zip(*each_of(partial(_grade, mode), range(deals), jobs, "grades"), strict=True)
    print(
        f"{player}, {mode.slug}: a grade takes {statistics.mean(seconds):.2f} s, {max(seconds):.2f} s at most"
    )
    for name in GRADES:
        print(f"  {name}: won {share(game.won(mode) for game in games if graded[game.number] == name)}")


def _grade(mode: Mode, number: int) -> tuple[Grade, float]:
    started = time.process_time()
    return grade(expert(), mode, deal(mode, number)), time.process_time() - started


if __name__ == "__main__":
    main()
