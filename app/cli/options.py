"""Options and arguments that several commands have."""

from functools import partial

import click

from app.manage.admin.schemas import clean_reason
from app.play.players.names import is_printable, name_key


def printable(_context: click.Context, _parameter: click.Parameter, text: str) -> str:
    if not is_printable(name_key(text)):
        raise click.BadParameter("holds characters that no name or id has")
    return text


def _reason(_context: click.Context, _parameter: click.Parameter, text: str) -> str:
    try:
        return text and clean_reason(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


reason_option = click.option("--reason", default="", callback=_reason, help="Why, for the audit log.")
limit_option = click.option("--limit", default=50, show_default=True, type=click.IntRange(1, 1_000_000))
text_argument = partial(click.argument, callback=printable)
