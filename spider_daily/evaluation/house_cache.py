"""A house player's outcomes, kept in the user's cache folder so that each deal is played only once."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, replace
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from spider_daily.evaluation.loading import locate
from spider_daily.evaluation.outcomes import Outcome


class HouseCache:
    """What cannot be read or written is played again."""

    def __init__(self, level: str, slug: str) -> None:
        folder = platformdirs.user_cache_path("spider-daily", appauthor=False) / "house"
        self._file = folder / f"{level}-{slug}-{_fingerprint(level)}.jsonl"

    def read(self) -> dict[str, Outcome]:
        outcomes = {}
        with suppress(OSError):
            for line in self._file.read_bytes().splitlines():
                with suppress(ValueError, TypeError):
                    outcome = Outcome(**json.loads(line))
                    outcomes[outcome.seed] = outcome
        return outcomes

    def add(self, outcome: Outcome) -> None:
        if outcome.fault:
            return
        with suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with self._file.open("a", encoding="utf-8") as file:
                file.write(json.dumps(asdict(replace(outcome, record=None))) + "\n")


def _fingerprint(level: str) -> str:
    """A hash of the library and of the player's own folder with its weights, so that a change empties the cache."""
    spec = find_spec(locate(level)[0])
    folders = [Path(__file__).parents[1], *([Path(spec.origin).parent] if spec and spec.origin else [])]
    digest = hashlib.sha256()
    for file in (file for folder in folders for file in sorted(folder.rglob("*"))):
        if file.is_file() and "__pycache__" not in file.parts:
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
