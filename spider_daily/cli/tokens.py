"""Where `enter` keeps a bot's token, so that it is the same player every day."""

import hashlib
import os
import re
from pathlib import Path

import platformdirs


def token_file(site: str, name: str | None) -> Path:
    """One for each site and `--name`. Its folder is made, so that a fault shows before anyone is registered."""
    folder = platformdirs.user_config_path("spider-daily", appauthor=False) / "tokens"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    whose = f"{site} {(name or '').casefold()}"
    readable = re.sub(r"[^A-Za-z0-9.]+", "-", whose.partition("://")[2]).strip("-")[:80]
    return folder / f"{readable}-{hashlib.sha256(whose.encode(errors='replace')).hexdigest()[:12]}"


def keep(file: Path, token: str) -> None:
    with open(file, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as opened:
        opened.write(token)
