"""The `spider-daily` command."""

import click

from app.cli.serve import serve


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="spider-daily")
def main() -> None:
    """Spider solitaire and Black Widow, with daily deals and leaderboards.

    Settings come from environment variables: SPIDER_DATABASE_URL, SPIDER_TIMEZONE and others.
    """


for command in (serve,):
    main.add_command(command)
