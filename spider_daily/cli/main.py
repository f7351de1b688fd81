"""`spider-daily`, where the library alone is installed."""

import click

from spider_daily.cli.entering import enter
from spider_daily.cli.evaluating import evaluate


@click.group(commands=[evaluate, enter], context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="spider-daily")
def main() -> None:
    """Score a Spider strategy, and enter it in a server's contests.

    This is the library alone. Install the whole project in its place for `serve` and `solve`.
    """
