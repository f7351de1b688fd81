"""What several commands take: the kind of game, and a record file."""

from collections.abc import Callable
from typing import IO, TypeVar

import click

from spider_daily.cli.terminal import plain
from spider_daily.game import Game
from spider_daily.rules.errors import Malformed, Refusal
from spider_daily.rules.modes import SUIT_COUNTS, VARIANTS
from spider_daily.rules.record_files import MAX_RECORD_BYTES

MODE_OPTIONS = ("variant", "suits", "no_undo", "deal_on_empty")
_Command = TypeVar("_Command", bound=Callable[..., None])


def mode_options(command: _Command) -> _Command:
    options = [
        click.option("--variant", type=click.Choice(list(VARIANTS)), default="spider"),
        click.option("--suits", type=click.Choice(SUIT_COUNTS), default=4),
        click.option("--no-undo", is_flag=True, help="Refuse undo and redo."),
        click.option("--deal-on-empty", is_flag=True, help="The stock may be dealt onto empty columns."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def was_given(parameter: str) -> bool:
    return click.get_current_context().get_parameter_source(parameter) is not click.ParameterSource.DEFAULT


def refuse_options(why: str, *parameters: str) -> None:
    """So that an option which would have no effect is never passed over in silence."""
    options = click.get_current_context().command.params
    if given := [each.opts[0] for each in options if each.name in parameters and was_given(each.name)]:
        raise click.UsageError(f"{why}: leave out {' and '.join(given)}.")


def read_game(file: IO[bytes]) -> Game:
    try:
        return Game.from_record(file.read(MAX_RECORD_BYTES + 1))
    except (Malformed, Refusal, OSError) as error:
        raise click.ClickException(plain(f"the record cannot be used: {error}")) from None
