"""Reading the record file that a command is given."""

from typing import IO

import click

from spider_daily.cli.terminal import plain
from spider_daily.game import Game
from spider_daily.rules.errors import Malformed, Refusal
from spider_daily.rules.record_files import read_within_limit


def read_game(file: IO[bytes]) -> Game:
    try:
        return Game.from_record(read_within_limit(file))
    except (Malformed, Refusal, OSError) as error:
        raise click.ClickException(plain(f"the record cannot be used: {error}")) from None
