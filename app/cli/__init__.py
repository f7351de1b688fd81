"""The `spider-daily` command."""

import io
import sys
from importlib import import_module

import click

_MODULE_OF = {
    "serve": "serve",
    "solve": "solve",
    "verify": "verify",
    "evaluate": "bots",
    "watch": "bots",
    "report": "bots",
    "enter": "bots",
    "train": "train",
    "mine-puzzles": "puzzles",
    "players": "players",
    "results": "results",
    "jobs": "jobs",
    "audit": "audit",
    "backup": "backups",
    "restore": "backups",
    "migrate": "database",
    "copy-to-postgres": "database",
    "prune": "database",
}


class _Commands(click.Group):
    """Imports only the command that is asked for: together they take seconds to load."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULE_OF)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULE_OF:
            return None
        command: click.Command = getattr(
            import_module(f"app.cli.{_MODULE_OF[cmd_name]}"), cmd_name.replace("-", "_")
        )
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="spider-daily")
def main() -> None:
    """Spider solitaire and Black Widow, with daily deals and leaderboards.

    Settings come from environment variables: SPIDER_DATABASE_URL, SPIDER_TIMEZONE and others.
    """
    # Names come in any script, and output that is piped on Windows is not UTF-8.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
