"""How often luck catches the solver's wins, and how often honest games. Run as `python -m benchmarks.luck`."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from pathlib import Path
from typing import get_args

import click
import numpy as np

from benchmarks.expert_games import PLAYERS, games_of, keep_option, share
from spider_daily.rules.actions import Action, Command, Move
from spider_daily.rules.cards import RANK_OF, Card
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import DAILY_MODES, MODES, Mode
from spider_daily.rules.positions import Position, legal_moves, opening
from spider_daily.rules.records import Record
from spider_daily.rules.seeds import layout_for
from spider_daily.rules.steps import advance
from spider_daily.strategies.lookahead import hint
from spider_engine.luck.bets import luck_of
from spider_engine.luck.fits import Fit
from spider_engine.luck.sightings import first_sightings
from spider_engine.solver.attempts import OpenTable, SearchMemory
from spider_engine.solver.budget import Budget
from spider_engine.solver.search import decide, shorten

Player = Callable[[Mode, Layout], tuple[Action, ...]]

_NEWTON_STEPS = 12
# Pulls a weight that the games say little about towards 1.
_SHRINKAGE = 8
deals_option = partial(click.option, "--deals", show_default=True, help="For each mode.")
modes_option = click.option(
    "--mode",
    "modes",
    type=click.Choice(list(MODES)),
    metavar="MODE",
    multiple=True,
    callback=lambda _context, _option, slugs: [MODES[slug] for slug in slugs] or list(DAILY_MODES),
    help="May be repeated. By default, each daily mode.",
)
seconds_option = partial(click.option, "--seconds", show_default=True, help="For shortening each win.")


@click.group()
def main() -> None:
    pass


@main.command()
@modes_option
@deals_option(default=50)
@seconds_option(default=1.0)
def solver(modes: list[Mode], deals: int, seconds: float) -> None:
    """The solver's wins, which are played with every card known."""
    player = partial(solver_win, SearchMemory(), seconds)
    tabulate({mode: games(player, mode, "luck", deals) for mode in modes})


@main.command()
@modes_option
@deals_option(default=125)
@click.option("--player", type=click.Choice(PLAYERS), default="hints", show_default=True)
@keep_option
def honest(modes: list[Mode], deals: int, player: str, keep: Path | None) -> None:
    """Games played on the face-up cards alone: those of `benchmarks.expert wins`."""
    tabulate({mode: [game.record(mode) for game in games_of(player, mode, deals, 1, keep)] for mode in modes})


@main.command()
@modes_option
@deals_option(default=50)
def peeking(modes: list[Mode], deals: int) -> None:
    """Honest games that look under cards and at the next row by undo, then use what was seen."""
    tabulate({mode: games(peeking_game, mode, "luck", deals) for mode in modes})


@main.command()
@deals_option(default=60)
@seconds_option(default=0.5)
def fit(deals: int, seconds: float) -> None:
    """Print the weights that make the solver's wins most likely, on seeds that the other commands do not use."""
    player = partial(solver_win, SearchMemory(), seconds)
    # Foreknowledge is hardest to tell in four-suit Spider, so it has the most say.
    counts = {mode: deals * (3 if mode.slug == "spider-4" else 1) for mode in DAILY_MODES}
    print_weights([record for mode in counts for record in games(player, mode, "luck-fit", counts[mode])])


def games(player: Player, mode: Mode, seeds: str, deals: int) -> Iterator[Record]:
    for number in range(deals):
        layout = layout_for(f"{seeds}-{number}", mode.suits)
        if actions := player(mode, layout):
            yield Record(mode, layout, actions)


def tabulate(records: Mapping[Mode, Iterable[Record]]) -> None:
    lucks = {mode.slug: [luck_of(each) for each in records[mode]] for mode in records}
    for name, found in [*lucks.items(), ("all", list(chain(*lucks.values())))]:
        shares = (f"{level:,}: {share(luck >= level for luck in found)}" for level in (100, 1000))
        click.echo(f"{name:14} median {np.median(found):9.2g}  reach {'; '.join(shares)}")


def solver_win(memory: SearchMemory, seconds: float, mode: Mode, layout: Layout) -> tuple[Action, ...]:
    table = OpenTable(mode, layout, opening(layout))
    win = decide(memory, table, Budget(5, time.process_time)).solution
    return shorten(memory, table, win, Budget(seconds, time.process_time)) if win else ()


def peeking_game(mode: Mode, layout: Layout) -> tuple[Action, ...]:
    """Plays as house player 2, but first peeks under a card where it can, and at each row to prepare for it."""
    actions: list[Action] = []
    position = opening(layout)
    while play := hint(mode, position):
        turning = [
            move for move in legal_moves(mode, position) if advance(mode, layout, position, move)[1].turned
        ]
        actions += [turning[0], Command.UNDO] if turning else []
        if play is Command.DEAL:
            actions += [Command.DEAL, Command.UNDO]
            for move in preparations(mode, position, layout.next_row(position.stock_rows)):
                actions.append(move)
                position, _ = advance(mode, layout, position, move)
        actions.append(play)
        position, _ = advance(mode, layout, position, play)
    return tuple(actions)


def preparations(mode: Mode, position: Position, row: list[Card]) -> list[Move]:
    """A move that puts a card where the row will land on it in suit, if there is one that turns none."""
    for move in legal_moves(mode, position):
        cards, coming = position.columns[move.source].cards, row[move.target]
        if (
            move.count < len(cards)
            and cards[-1][1] == coming[1]
            and RANK_OF[cards[-1]] == RANK_OF[coming] + 1
        ):
            return [move]
    return []


def print_weights(records: list[Record]) -> None:
    """A conditional logit, by Newton's method."""
    names = get_args(Fit)
    sightings = [
        sighting
        for record in records
        for sighting in first_sightings(record.mode, record.layout, opening(record.layout), record.actions)
    ]
    fits, counts = np.zeros((len(sightings), 52, len(names))), np.zeros((len(sightings), 52))
    observed = np.zeros(len(names))
    for row, sighting in enumerate(sightings):
        for place, (card, count) in enumerate(sighting.unseen.items()):
            counts[row, place], fits[row, place] = (
                count,
                [name in sighting.fits.get(card, ()) for name in names],
            )
            observed += fits[row, place] * (card == sighting.card)
    logs, flat = np.zeros(len(names)), fits.reshape(-1, len(names))
    for _ in range(_NEWTON_STEPS):
        chances = counts * np.exp(fits @ logs)
        chances /= chances.sum(axis=1, keepdims=True)
        expected = (chances[:, :, None] * fits).sum(axis=1)
        curvature = (
            (flat * chances.reshape(-1, 1)).T @ flat - expected.T @ expected + _SHRINKAGE * np.eye(len(names))
        )
        logs += 0.7 * np.linalg.solve(curvature, observed - expected.sum(axis=0) - _SHRINKAGE * logs)
    for name, weight in zip(names, np.exp(logs), strict=True):
        click.echo(f'    "{name}": {weight:.2f},')


if __name__ == "__main__":
    main()
