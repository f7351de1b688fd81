"""`spider-daily report`."""

from collections.abc import Iterator
from typing import BinaryIO

import click

from spider_daily.cli.coaching import load_coach
from spider_daily.cli.records import read_game
from spider_daily.cli.terminal import plain
from spider_daily.coach import Explanation, Line, Mistake
from spider_daily.drawing import draw
from spider_daily.evaluation.coach_reporting import chance_in_words, cost_in_words, in_short
from spider_daily.evaluation.reporting import counted
from spider_daily.game import Game, mode_of_view

_ACTIONS_SHOWN = 30


@click.command(context_settings={"show_default": True})
@click.argument("file", type=click.File("rb"))
@click.option(
    "--decisions", type=click.IntRange(0), default=3, help="How many of the costliest decisions to show."
)
def report(file: BinaryIO, decisions: int) -> None:
    """Print the coach's report on a record, finished or not, with the tables drawn.

    FILE is a record from `evaluate --save` or from a site, or - for standard input. Columns count from 0.
    """
    game = read_game(file)
    explanation = load_coach()(game.to_record())
    click.echo(plain("\n".join(_report_lines(game, explanation, decisions))))


def _report_lines(game: Game, explanation: Explanation, decisions: int) -> Iterator[str]:
    yield f"{mode_of_view(game).title}: {counted(game.moves, 'move')}"
    if game.moves:
        yield f"{explanation.summary} {explanation.advice}"
        yield from ("", *_figure_lines(game, explanation))
    for mistake in explanation.mistakes[:decisions]:
        yield from ("", *_mistake_lines(mistake))
    if (more := len(explanation.mistakes) - decisions) > 0:
        yield from ("", f"{counted(more, 'more decision')} had a better line (see --decisions).")
    if line := explanation.next_line:
        chance = chance_in_words(explanation.chance_left, explanation.chance_left_trusted)
        yield from (
            "",
            f"The record ends here, with a chance of {chance}",
            "",
            draw(game.position, game.moves),
        )
        yield from ("", *_line_in_words(line))
    elif not game.won:
        yield from ("", "The record ends here, where no move leads to a new card or a run", "", str(game))


def _figure_lines(game: Game, explanation: Explanation) -> Iterator[str]:
    if explanation.accuracy is not None:
        yield f"  accuracy             {int(explanation.accuracy)} of 100"
    # The cards get the rest, so that the whole points add up, as on the site.
    opening, play = min(round(100 * explanation.opening), 99), round(100 * explanation.play)
    left = min(round(100 * explanation.chance_left), 99)
    yield f"  chance at the start  {opening}%"
    yield f"  the cards that came  {100 * game.won + left - opening + play:+} points"
    yield f"  the play             {-play:+} points"
    if left:
        yield f"  left unplayed        {-left:+} points"


def _mistake_lines(mistake: Mistake) -> Iterator[str]:
    chance = chance_in_words(mistake.chance, mistake.trusted)
    principle = f": {mistake.principle_title} ({mistake.principle})" if mistake.principle else ""
    yield f"Move {mistake.move} cost {cost_in_words(mistake)}, from a chance of {chance}{principle}"
    yield from ("", draw(mistake.better.table, mistake.move - 1), "")
    yield f"Played: {in_short(mistake.played, _ACTIONS_SHOWN)}"
    yield from _line_in_words(mistake.better)


def _line_in_words(line: Line) -> Iterator[str]:
    yield line.reason
    for action, step in zip(line.actions, line.steps, strict=True):
        yield f"  {action:<7} {step}"
