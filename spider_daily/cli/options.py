"""Options that several commands have."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

import click

from spider_daily.rules.errors import Malformed
from spider_daily.rules.modes import SUIT_COUNTS, VARIANTS
from spider_daily.rules.seeds import normalise_seed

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


def refuse_nan(_context: click.Context, _parameter: click.Parameter, number: float) -> float:
    """A callback for a `FloatRange`, which lets `nan` through."""
    if math.isnan(number):
        raise click.BadParameter("must be a number")
    return number


seconds_option = click.option(
    "--seconds",
    type=click.FloatRange(0.1),
    default=10,
    callback=refuse_nan,
    help="The longest that one action may take.",
)


def read_seeds(typed: Sequence[str], option: str = "--seed") -> list[str]:
    try:
        return list(dict.fromkeys(map(normalise_seed, typed)))
    except Malformed as error:
        raise click.BadParameter(str(error), param_hint=option) from None
