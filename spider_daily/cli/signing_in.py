"""Signing a bot in. Its token is kept in a file, so that it is the same player every day."""

import hashlib
import os
import re
from pathlib import Path

import click
import platformdirs

from spider_daily.cli.terminal import plain
from spider_daily.client import ApiError, Client


def check_token(token: str | None) -> None:
    """Refuse a `--token` that cannot be sent in a header."""
    if token is not None and not re.fullmatch(r"[!-~]+", token):
        raise click.BadParameter("is not a token", param_hint="--token")


def sign_in(client: Client, site: str, name: str | None, invitation: str | None) -> None:
    """With the client's own token, or else with the kept one, or else as a new bot."""
    check_token(client.token)
    file = _token_file(site, name) if client.token is None else None
    if file and not file.exists():
        try:
            player = client.register(name, invitation=invitation)
        except ApiError as error:
            if error.code != "name_taken":
                raise
            advice = f"If it is yours, give the same address as before, or its --token from {file.parent}"
            raise click.ClickException(plain(f"{site}: {error.detail} {advice}")) from None
        _keep(file, str(client.token))
        click.echo(plain(f"Registered {player.name}. Its token is kept in {file}"))
        return
    if file:
        client.token = file.read_text().strip()
    try:
        player = client.me()
    except ApiError as error:
        if error.code != "unauthenticated":
            raise
        advice = f" Remove {file} to register again." if file else ""
        raise click.ClickException(f"{site} does not know this token.{advice}") from None
    if player.kind != "bot":
        raise click.ClickException(
            plain(f"{player.name} is a person's account, and bots have boards of their own")
        )
    click.echo(plain(f"Playing as {player.name}."))


def _token_file(site: str, name: str | None) -> Path:
    """One for each site and `--name`. Its folder is made, so that a fault shows before anyone is registered."""
    folder = platformdirs.user_config_path("spider-daily", appauthor=False) / "tokens"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    whose = f"{site} {(name or '').casefold()}"
    readable = re.sub(r"[^A-Za-z0-9.]+", "-", whose.partition("://")[2]).strip("-")[:80]
    return folder / f"{readable}-{hashlib.sha256(whose.encode(errors='replace')).hexdigest()[:12]}"


def _keep(file: Path, token: str) -> None:
    with open(file, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as opened:
        opened.write(token)
