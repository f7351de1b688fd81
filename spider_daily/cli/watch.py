"""`spider-daily watch`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from spider_daily.cli.options import MODE_OPTIONS, mode_options, read_seeds, refuse_options, seconds_option
from spider_daily.cli.records import read_game
from spider_daily.cli.runs import Evaluation
from spider_daily.cli.terminal import plain
from spider_daily.drawing import draw
from spider_daily.evaluation.loading import LEVELS, Unloadable
from spider_daily.evaluation.outcomes import SEEDS
from spider_daily.evaluation.trials import Deals
from spider_daily.rules.actions import Action, Move
from spider_daily.rules.history import MAX_ACTIONS, replay
from spider_daily.rules.modes import SuitCount, VariantId, mode_of
from spider_daily.rules.positions import Position, opening
from spider_daily.rules.records import read_record

_HELP = "→ or Enter: next   ←: back   ↓ ↑: ten moves   s: start   e: end   q: quit"
# Each step with its keys. An arrow has three codes: a terminal's two, and that of Windows.
_KEYS_OF_STEP = {
    1: ("\r", "\n", " ", "\x1b[C", "\x1bOC", "àM"),
    -1: ("b", "\x7f", "\x08", "\x1b[D", "\x1bOD", "àK"),
    10: ("\x1b[B", "\x1bOB", "àP"),
    -10: ("\x1b[A", "\x1bOA", "àH"),
    MAX_ACTIONS: ("e",),
    -MAX_ACTIONS: ("s",),
}
_STEPS = {key: step for step, keys in _KEYS_OF_STEP.items() for key in keys}


@click.command(context_settings={"show_default": True})
@click.argument("source", metavar="FILE|MODULE:FUNCTION")
@mode_options
@click.option("--seed", default=SEEDS[0], help="The deal that a strategy plays.")
@click.option("--move", type=click.IntRange(1), default=1, help="Begin at the table before this move.")
@seconds_option
def watch(
    source: str,
    variant: VariantId,
    suits: SuitCount,
    no_undo: bool,
    deal_on_empty: bool,
    seed: str,
    move: int,
    seconds: float,
) -> None:
    """Step through a record, or through a strategy's game, with the arrow keys.

    A house player's level may stand for the strategy. Into a pipe or a file, every table is printed.
    """
    if source in LEVELS or (":" in source and not Path(source).exists()):
        mode = mode_of(variant, suits, undo=not no_undo, deal_on_empty=deal_on_empty)
        try:
            (outcome,) = Evaluation(Deals(mode), read_seeds([seed]), 1, seconds).run(source).outcomes
        except Unloadable as error:
            raise click.ClickException(plain(str(error))) from None
        record, ending = str(outcome.record), outcome.fault or "it gave up"
    else:
        refuse_options("A record names its own game", *MODE_OPTIONS, "seed", "seconds")
        record, ending = _read_file(source), "the record stops here"
    frames = _frames(record, ending)
    if move > len(frames):
        raise click.BadParameter(f"the game has only {len(frames) - 1} moves", param_hint="--move")
    if sys.stdout.isatty():
        _step_through(frames, move - 1)
    else:
        click.echo(plain("\n\n".join(frames[move - 1 :])))


def _read_file(name: str) -> str:
    try:
        with click.open_file(name, "rb") as file:
            return read_game(file).to_record()
    except OSError as error:
        advice = "Give a record file, or a strategy such as bot:choose"
        raise click.ClickException(plain(f"{name}: {error.strerror}. {advice}")) from None


def _frames(record_text: str, ending: str) -> list[str]:
    """Each table with the action that was played on it, and then the last table."""
    record = read_record(record_text)
    later = (state.position for state, _ in replay(record.mode, record.layout, record.actions))
    tables = [opening(record.layout), *later]
    captions = [
        f"Move {number} of {len(record.actions)}: {_in_words(action, table)}"
        for number, (action, table) in enumerate(zip(record.actions, tables, strict=False), 1)
    ]
    captions.append(f"The end: {'won' if tables[-1].won else ending}")
    return [f"{caption}\n{draw(tables[moves], moves)}" for moves, caption in enumerate(captions)]


def _in_words(action: Action, table: Position) -> str:
    if not isinstance(action, Move):
        return action
    cards, onto = table.columns[action.source].cards, table.columns[action.target].cards
    return f"{action}, {' '.join(cards[-action.count :])} onto {onto[-1] if onto else 'an empty column'}"


def _step_through(frames: Sequence[str], at: int) -> None:
    while True:
        click.clear()
        click.echo(plain(f"{_HELP}\n\n{frames[at]}"))
        if (key := click.getchar()) in ("q", "Q", "\x1b"):
            return
        at = min(max(at + _STEPS.get(key, 0), 0), len(frames) - 1)
