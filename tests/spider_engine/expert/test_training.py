"""The tests that compile the kernels of training, which nothing else needs, are marked slow."""

import json
from dataclasses import replace
from importlib import import_module

import numpy as np
import pytest
from click.testing import CliRunner

from app.cli.train import train
from spider_daily.rules.modes import DISTINCT_MODES, MODES
from spider_daily.rules.positions import opening
from spider_daily.rules.seeds import layout_for
from spider_engine.expert.chances import UNFITTED_CHANCE
from spider_engine.expert.hints import advise
from spider_engine.expert.kernels.memory import bytes_of
from spider_engine.expert.kernels.shapes import OUTPUTS
from spider_engine.expert.player import Expert
from spider_engine.expert.sight import Sight
from spider_engine.expert.training.calibrating import fit_logistic
from spider_engine.expert.training.plan import LAST_STAGES, PLAN
from spider_engine.expert.weights import DISCOUNTS, SHIPPED, load_network

TINY = replace(PLAN[0], games=48, budget=3, window=2000)


@pytest.fixture
def training():
    return import_module("spider_engine.expert.training.trainer")


def test_the_plan_makes_every_mode_from_earlier_stages():
    assert set(LAST_STAGES) == set(DISTINCT_MODES)
    for index, stage in enumerate(PLAN[1:], 1):
        assert stage.after in [earlier.name for earlier in PLAN[:index]]


def test_each_network_plays_with_the_discount_of_its_last_stage():
    assert {stage.mode.slug: stage.discount for stage in PLAN} == DISCOUNTS


def test_the_calibration_finds_a_known_curve():
    random = np.random.default_rng(0)
    inputs, truth = random.normal(size=(40_000, len(UNFITTED_CHANCE))), np.array([0.5, 1.3, 0, -0.4, 0.2, 0])
    wins = random.random(len(inputs)) < 1 / (1 + np.exp(-inputs @ truth))
    assert fit_logistic(inputs, wins, np.full(len(inputs), 100)) == pytest.approx(truth, abs=0.06)


def outputs_for(memory, example):
    """The value, the wins and the moves, from the layers that the example's forward pass left in memory."""
    phase = memory["network"]["phases"][0, example["table"]["stock_rows"]]
    layers = np.concatenate([bytes_of(memory, name).view(np.float32) for name in ("hidden", "inputs")])
    weights = np.frombuffer(phase["outputs"].tobytes(), np.float32).reshape(OUTPUTS, -1)
    logits = weights.astype(float) @ layers + phase["output_biases"][:OUTPUTS]
    return 1 / (1 + np.exp(-logits[int(example["deals"]) :: 2]))


@pytest.mark.slow
def test_the_gradient_is_the_slope_of_the_error(training):
    trainer = training.Trainer(replace(TINY, reuse=0), load_network(SHIPPED, "spider-2"), seed=1)
    trainer.train_round(training.Tally())
    learning = import_module("spider_engine.expert.kernels.learning")
    examples, weights = trainer._examples, trainer.learned
    gradient = bytes_of(trainer._learner, "gradient").view(np.float32)
    examples["target"]["wins"] = 1
    examples["target"]["value"] = examples["target"]["winning_moves"] = 0
    deal = np.flatnonzero(examples["deals"])[8]

    for chosen in (np.array([deal]), np.array([deal + 3])):

        def cross_entropy(chosen=chosen):
            training.add_gradient(trainer._learning, trainer._learner, examples, chosen)
            value, wins, moves = outputs_for(trainer._learning, examples[chosen[0]])
            return (
                -np.log(1 - value)
                - learning.WINS_WEIGHT * np.log(wins)
                - learning.MOVES_WEIGHT * np.log(1 - moves)
            )

        gradient[:] = 0
        cross_entropy()
        claimed = gradient.copy()
        for name in trainer._learning.dtype["network"].names:
            dtype, start = trainer._learning.dtype["network"].fields[name]
            layer = slice(start // 4, (start + dtype.itemsize) // 4)
            for index in layer.start + np.argsort(-np.abs(claimed[layer]))[[0, 5, 20]]:
                errors, kept = [], weights[index]
                for step in (3e-4, -3e-4):
                    weights[index] = kept + step
                    errors.append(cross_entropy())
                weights[index] = kept
                assert (errors[0] - errors[1]) / 6e-4 == pytest.approx(claimed[index], rel=0.05, abs=3e-3), (
                    name
                )


@pytest.mark.slow
def test_training_that_is_stopped_and_resumed_gives_the_same_weights(training, tmp_path, monkeypatch):
    running = import_module("spider_engine.expert.training.running")
    monkeypatch.setattr(running, "GAMES_PER_CHECKPOINT", 16)
    folders = [tmp_path / name for name in ("whole", "stopped", "other")]
    for folder in folders:
        folder.mkdir()
    whole = running.trained_weights(TINY, 1, folders[0])
    train_round = training.Trainer.train_round

    def stop_midway(trainer, tally):
        if trainer.games == 40:
            raise KeyboardInterrupt
        train_round(trainer, tally)

    with monkeypatch.context() as patch:
        patch.setattr(training.Trainer, "train_round", stop_midway)
        with pytest.raises(KeyboardInterrupt):
            running.trained_weights(TINY, 1, folders[1])
    assert [path.name for path in folders[1].iterdir()] == ["first-steps.checkpoint.npz"]
    assert np.array_equal(running.trained_weights(TINY, 1, folders[1]), whole)
    assert not np.array_equal(whole, training.first_weights(1))
    assert not np.array_equal(whole, running.trained_weights(TINY, 2, folders[2]))


@pytest.mark.slow
def test_the_command_makes_files_that_an_expert_can_play_with(tmp_path):
    arguments = [str(tmp_path), "--scale", "0.002", "--stage", "spider-2-rank-settle"]
    result = CliRunner().invoke(train, arguments, catch_exceptions=False)
    assert "spider-2-rank-settle: 48 of 48 games" in result.output
    networks = tmp_path / "networks"
    assert sorted(path.name for path in networks.iterdir()) == ["spider-2.json", "spider-2.npy"]
    assert len(json.loads((networks / "spider-2.json").read_text())["relaxed"]["chance_terms"]) == len(
        UNFITTED_CHANCE
    )
    assert advise(Expert(networks), Sight.at(MODES["spider-2"], opening(layout_for("one", 2)))).play

    assert "games" not in CliRunner().invoke(train, arguments).output
    refused = CliRunner().invoke(train, [*arguments, "--seed", "2"])
    assert refused.exit_code == 1
    assert "was begun with --seed 1 --scale 0.002" in refused.output
