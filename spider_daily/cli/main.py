"""`spider-daily`, where the library alone is installed."""

import click

from spider_daily.cli.enter import enter
from spider_daily.cli.evaluate import evaluate
from spider_daily.cli.report import report
from spider_daily.cli.watch import watch


@click.group(
    commands=[evaluate, watch, report, enter], context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="spider-daily")
def main() -> None:
    """Score a Spider strategy, and enter it in a server's contests.

    This is the library alone. Install the whole project in its place for the coach, `serve` and `solve`.
    """


def _needs_the_whole_project() -> None:
    name = click.get_current_context().info_name
    raise click.ClickException(f"`{name}` comes with the whole project: install that in place of the library")


for _name in ("serve", "solve", "verify"):
    _anything = {"ignore_unknown_options": True, "allow_extra_args": True}
    main.add_command(
        click.Command(_name, _anything, _needs_the_whole_project, add_help_option=False, hidden=True)
    )
