"""What the solver answers. Every solution in here has been replayed by the rules."""

from dataclasses import dataclass
from typing import Literal

from spider_daily.rules.actions import Play

Verdict = Literal["winnable", "unwinnable", "unknown"]
Solution = tuple[Play, ...]


@dataclass(frozen=True, slots=True)
class SearchResult:
    verdict: Verdict
    solution: Solution | None
    seconds: float


@dataclass(frozen=True, slots=True)
class Proof:
    """A seed, and a win from its opening."""

    seed: str
    solution: Solution


@dataclass(frozen=True, slots=True)
class Review:
    last_winnable: int | None
    """The most actions of the record after which a win was found; 0 is the opening."""
    solution: Solution | None
    """The win from there."""
    afterwards: Verdict | None
    """The verdict one action later, if there is such an action. `unknown` does not mean lost."""
