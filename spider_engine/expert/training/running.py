"""Running a stage with checkpoints, so that a run that was stopped resumes to the same weights."""

import zlib
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from spider_engine.expert.player import Expert
from spider_engine.expert.training.calibrating import calibrate
from spider_engine.expert.training.plan import LAST_STAGES
from spider_engine.expert.training.stage import Stage
from spider_engine.expert.training.trainer import Tally, Trainer, first_weights
from spider_engine.expert.weights import SHIPPED, Weights, network_name, save_calibration, save_network

GAMES_PER_CHECKPOINT = 2000


def run_stage(stage: Stage, seed: int, folder: Path) -> None:
    """Do what is left of the stage. What would be shipped goes in `networks` within the folder."""
    networks = folder / SHIPPED.name
    networks.mkdir(parents=True, exist_ok=True)
    weights = trained_weights(stage, seed, folder)
    name = network_name(stage.mode)
    if stage.name == LAST_STAGES[stage.mode] and not (networks / f"{name}.json").exists():
        save_network(networks, name, weights)
        save_calibration(networks, name, calibrate(Expert(networks), stage, seed))


def trained_weights(stage: Stage, seed: int, folder: Path) -> Weights:
    """Train what is left of the stage. The stage before it must be finished."""
    finished, checkpoint = folder / f"{stage.name}.npz", folder / f"{stage.name}.checkpoint.npz"
    if finished.exists():
        return _weights_in(finished)
    start = _weights_in(folder / f"{stage.after}.npz") if stage.after else first_weights(seed)
    trainer = Trainer(stage, start, zlib.crc32(f"{seed} {stage.name}".encode()))
    if checkpoint.exists():
        with np.load(checkpoint) as saved:
            for name, view in trainer.state().items():
                view[:] = saved[name]

    with tqdm(desc=stage.name, total=stage.games, initial=trainer.games, unit="game", disable=None) as bar:
        while trainer.games < stage.games:
            tally, stop = Tally(), min(trainer.games + GAMES_PER_CHECKPOINT, stage.games)
            while trainer.games < stop:
                trainer.train_round(tally)
                bar.update(trainer.games - bar.n)
            _save(checkpoint, trainer.state())
            bar.write(f"{stage.name}: {trainer.games:,} of {stage.games:,} games; {_summary(tally)}")
    _save(finished, {"averaged": trainer.averaged})
    checkpoint.unlink()
    return _weights_in(finished)


def _summary(tally: Tally) -> str:
    error = (tally.squared_error / max(1, tally.examples)) ** 0.5
    moves = tally.moves_in_wins / max(1, tally.wins)
    return f"the last {tally.games:,} won {tally.wins / tally.games:.1%}, in {moves:.0f} moves; error {error:.4f}"


def _weights_in(path: Path) -> Weights:
    with np.load(path) as saved:
        weights: Weights = saved["averaged"]
    return weights


def _save(path: Path, arrays: dict[str, Any]) -> None:
    unfinished = path.with_suffix(".part.npz")
    np.savez(unfinished, **arrays)
    unfinished.replace(path)
