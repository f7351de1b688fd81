"""The files that training makes: for each distinct mode, a network and its calibration."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from spider_daily.rules.modes import SPIDER, Mode

SHIPPED = Path(__file__).with_name("networks")

DISCOUNTS = {
    "spider-1": 0.004,
    "spider-2": 0.004,
    "spider-4": 0.003,
    "black-widow-2": 0.004,
    "black-widow-4": 0.006,
}
"""The share of the value that each move takes off. A network must play with the one that it was last trained with."""

Weights = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Fit:
    """How the network's forecasts compare with games of following hints, under one rule for deals."""

    chance_terms: Sequence[float]
    """The coefficients of `chances.chance_terms`."""
    moves_terms: Sequence[float]
    """The coefficients of `chances.moves_terms`."""
    trusted_tenths: Sequence[int]
    """The tenths of the chance, from 0 to 9, that came up in enough games to be checked."""


@dataclass(frozen=True, slots=True)
class Calibration:
    ordinary: Fit
    relaxed: Fit
    """Games without undo need no fit of their own, since every chance is that of winning without it."""
    hard_below: float
    easy_above: float
    """Bounds on `grading.ease`."""


def network_name(mode: Mode) -> str:
    """The rule options share a network, and with one suit so do the variants."""
    return Mode(mode.variant if mode.suits > 1 else SPIDER, mode.suits).slug


@lru_cache(maxsize=16)
def load_network(folder: Path, name: str) -> Weights:
    weights: Weights = np.load(folder / f"{name}.npy").astype(np.float32)
    return weights


def save_network(folder: Path, name: str, weights: Weights) -> None:
    np.save(folder / f"{name}.npy", weights.astype(np.float16))
    load_network.cache_clear()


@lru_cache(maxsize=16)
def load_calibration(folder: Path, name: str) -> Calibration:
    fields = json.loads((folder / f"{name}.json").read_text())
    return Calibration(Fit(**fields.pop("ordinary")), Fit(**fields.pop("relaxed")), **fields)


def save_calibration(folder: Path, name: str, calibration: Calibration) -> None:
    (folder / f"{name}.json").write_text(json.dumps(asdict(calibration), indent=2) + "\n")
    load_calibration.cache_clear()
