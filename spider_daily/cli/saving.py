"""The records that `evaluate` writes."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import click

from spider_daily.evaluation.outcomes import Outcome
from spider_daily.rules.modes import Mode


@dataclass(frozen=True, slots=True)
class RecordFolder:
    path: Path
    mode: Mode
    only_lost: bool

    def save(self, outcome: Outcome) -> None:
        if not self._takes(outcome):
            return
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            file = self.path / f"{self.mode.slug}-{quote(outcome.seed, safe='')}.json"
            file.write_text(str(outcome.record))
        except OSError as error:
            raise click.ClickException(f"cannot save a game in {self.path}: {error.strerror}") from None

    def summary(self, outcomes: Sequence[Outcome]) -> str:
        saved = sum(map(self._takes, outcomes))
        earlier = len(list(self.path.glob(f"{self.mode.slug}-*.json"))) - saved
        beside = f", beside {earlier} from earlier runs" if earlier > 0 else ""
        return f"{'Lost games' if self.only_lost else 'Games'} saved in {self.path}: {saved}{beside}"

    def _takes(self, outcome: Outcome) -> bool:
        return not (self.only_lost and outcome.won)
