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
from benchmarks.expert_forecasts import Mean, mean_of_games, moves_errors, tenth_in
from benchmarks.expert_games import (
    HOUSE,
    PLAYERS,
    Played,
    deal,
    each_of,
    expert,
    games_of,
    keep_option,
    share,
)
from benchmarks.expert_gaps import error_of, measure_gap
from spider_daily.rules.actions import Play
from spider_daily.rules.modes import MODES, Mode
from spider_daily.rules.positions import opening
from spider_engine.expert.answers import GRADES, Grade
from spider_engine.expert.grading import grade
from spider_engine.expert.hints import advise, hinted_line
from spider_engine.expert.house import play_game
from spider_engine.expert.reports import agreement, report
from spider_engine.expert.sight import Shown, Sight, seen_game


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
    """How often a player wins, and in how many moves."""
    games = games_of(player, mode, deals, jobs, keep)
    won = [game.won(mode) for game in games]
    moves = [len(game.actions) for game, is_won in zip(games, won, strict=True) if is_won]
    seconds = [game.seconds for game in games]
    print(
        f"{player}, {mode.slug}: won {share(won)}; a median of {statistics.median(moves or [0]):.0f} moves a win; "
        f"{statistics.mean(seconds):.2f} s a game, {max(seconds):.1f} s at most"
    )


@options(deals=200)
@click.option("--player", type=click.Choice(["strongest", "hints"]), default="strongest", show_default=True)
def rank(player: str, mode: Mode, deals: int, jobs: int, keep: Path | None) -> None:
    """How often the expert finishes above level 2 on the same deal, in a leaderboard's order."""
    own, other = (
        [game.standing(mode) for game in games_of(name, mode, deals, jobs, keep)]
        for name in (player, "lookahead")
    )
    above = share(first < second for first, second in zip(own, other, strict=True))
    level = sum(first == second for first, second in zip(own, other, strict=True))
    print(f"{player}, {mode.slug}: above level 2 on {above}; level with it on {level}")


@options(deals=1000)
def chances(mode: Mode, deals: int, jobs: int, keep: Path | None) -> None:
    """The chance that hints gave against what then happened, in each tenth."""
    games = games_of("hints", mode, deals, jobs, keep)
    won = [game.won(mode) for game in games]
    expert().set_game(mode, opening(deal(mode, 0)), Shown())
    print(f"{mode.slug}: won {share(won)}")
    for tenth in filter(None, (tenth_in(games, won, number) for number in range(10))):
        plain, steadied = (
            _percent(each) + ("" if tenth.is_right(each) else " (off)")
            for each in (tenth.won, tenth.won_without_luck)
        )
        print(
            f"  said {tenth.said:.1%} in {tenth.games} games: won {plain}; without luck {steadied}"
            + ("" if expert().is_trusted(tenth.said) else "; not trusted")
        )


def _percent(measured: Mean) -> str:
    return f"{measured.mean:.1%} ± {100 * measured.error:.1f}"


@options(deals=1000)
def moves_left(mode: Mode, deals: int, jobs: int, keep: Path | None) -> None:
    """The moves that a win was said to take from each line's end, against those that it took."""
    errors = [moves_errors(game) for game in games_of("hints", mode, deals, jobs, keep) if game.won(mode)]
    if not errors:
        raise click.ClickException("No game was won. Try more deals.")
    bias = mean_of_games([[(error, 1) for error in game] for game in errors])
    size = mean_of_games([[(abs(error), 1) for error in game] for game in errors])
    print(
        f"{mode.slug}: in {len(errors)} wins, said less played {bias.mean:+.1f} ± {bias.error:.1f} moves; "
        f"off by {size.mean:.1f} ± {size.error:.1f} on average"
    )


@options(deals=100)
def moves_lost(mode: Mode, deals: int, jobs: int, keep: Path | None) -> None:
    """The moves that a decision of level 2 was said to add to a win, against those that it adds when played out."""
    games = games_of("lookahead", mode, deals, jobs, keep)
    gaps = list(filter(None, each_of(partial(measure_gap, mode), games, jobs, "gaps")))
    if len(gaps) < 6:
        raise click.ClickException("Too few decisions could be measured. Try more deals.")
    print(f"{mode.slug}: {len(gaps)} decisions")
    for name, said in (
        ("saying that none is lost", [0.0] * len(gaps)),
        ("counting the lines' own moves", [gap.counted for gap in gaps]),
        ("with moves_to_win", [gap.glanced for gap in gaps]),
        ("with moves_to_win after sampling", [gap.sampled for gap in gaps]),
    ):
        print(f"  {name}: an error of {error_of(said, gaps):.1f} moves")
    gaps.sort(key=lambda gap: gap.sampled)
    for index, name in enumerate(("lowest", "middle", "highest")):
        third = gaps[index * len(gaps) // 3 : (index + 1) * len(gaps) // 3]
        said_mean = statistics.mean(gap.sampled for gap in third)
        print(f"  the {name} third: said {said_mean:.1f}, measured {_mean([gap.measured for gap in third])}")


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
    if play_game(mode, layout, player) != play_game(mode, layout, partial(hinted_line, expert())):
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
