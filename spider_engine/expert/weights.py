"""The files that training makes: for each distinct mode, a network and its calibration."""

import json
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from spider_daily.rules.modes import SPIDER, Mode

SHIPPED = Path(__file__).with_name("networks")

Weights = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Calibration:
    chance_terms: tuple[float, ...]
    """The coefficients of `chances.terms`."""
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
    return Calibration(tuple(fields.pop("chance_terms")), **fields)


def save_calibration(folder: Path, name: str, calibration: Calibration) -> None:
    (folder / f"{name}.json").write_text(json.dumps(asdict(calibration), indent=2) + "\n")
    load_calibration.cache_clear()
