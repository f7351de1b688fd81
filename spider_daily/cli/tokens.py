"""Where `enter` keeps a bot's token, so that it is the same player every day."""

import hashlib
import os
from pathlib import Path

import platformdirs


def token_file(site: str, name: str | None) -> Path:
    """One for each site and `--name`. Its folder is made, so that a fault shows before anyone is registered."""
    folder = platformdirs.user_config_path("spider-daily", appauthor=False) / "tokens"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return (
        folder / hashlib.sha256(f"{site} {(name or '').casefold()}".encode(errors="replace")).hexdigest()[:20]
    )


def keep(file: Path, token: str) -> None:
    with open(file, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as opened:
        opened.write(token)
