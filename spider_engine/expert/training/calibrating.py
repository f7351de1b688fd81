"""Fitting the chances and the grades' bounds to a finished network, on fresh deals."""

from statistics import quantiles

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import opening
from spider_daily.rules.seeds import layout_for
from spider_daily.rules.steps import advance
from spider_engine.expert.chances import UNFITTED, terms
from spider_engine.expert.grading import ease
from spider_engine.expert.hints import current_idea
from spider_engine.expert.kernels.chance import GLANCE
from spider_engine.expert.player import Expert
from spider_engine.expert.sampling import GLANCES
from spider_engine.expert.sight import Sight
from spider_engine.expert.training.plan import Stage
from spider_engine.expert.weights import Calibration

PRIOR = 60.0
"""How firmly the fit is held to `UNFITTED`. It matters in the modes that are hardly ever lost."""


def calibrate(expert: Expert, stage: Stage, seed: int) -> Calibration:
    mode = stage.mode
    deals = max(stage.hinted_games, stage.graded_deals)
    layouts = [layout_for(f"calibration-{seed}-{number}", mode.suits) for number in range(deals)]
    rows: list[tuple[float, ...]] = []
    for layout in tqdm(layouts[: stage.hinted_games], f"{stage.name} chances", unit="game", disable=None):
        rows += _follow_hints(expert, mode, layout)
    table = np.array(rows)
    graded = tqdm(layouts[: stage.graded_deals], f"{stage.name} grades", unit="deal", disable=None)
    hard, easy = quantiles([ease(expert, mode, layout) for layout in graded], n=3)
    coefficients = fit_logistic(table[:, 2:], table[:, 0], table[:, 1])
    return Calibration(tuple(round(each, 4) for each in coefficients), round(hard, 4), round(easy, 4))


def fit_logistic(
    inputs: NDArray[np.float64], wins: NDArray[np.float64], weights: NDArray[np.float64]
) -> list[float]:
    """By Newton's method, with short steps, since a full one can overshoot."""
    prior = np.array(UNFITTED)
    fitted = prior.copy()
    for _ in range(60):
        chances = 1 / (1 + np.exp(-inputs @ fitted))
        slope = inputs.T @ (weights * (chances - wins)) + PRIOR * (fitted - prior)
        curvature = (inputs.T * weights * chances * (1 - chances)) @ inputs + PRIOR * np.eye(len(prior))
        fitted -= np.linalg.solve(curvature, slope) / 3
    return [float(each) for each in fitted]


def _follow_hints(expert: Expert, mode: Mode, layout: Layout) -> list[tuple[float, ...]]:
    """For each line: the game's outcome, how many hints the line took, and the terms of its chance.

    The luck of all later cards is taken off the outcome. Its mean is zero, so this only makes the fit steadier.
    """
    sight = Sight.at(mode, opening(layout))
    rows, lucks = [], []
    while not sight.position.won and (idea := current_idea(expert, sight)):
        rows.append((len(idea.plays), *terms(idea.line.value, sight.position)))
        expected = expert.value_after(expert.line_of(sight.position, idea.plays), GLANCES, GLANCE, len(rows))
        for play in idea.plays:
            sight = sight.after(play, advance(mode, layout, sight.position, play)[0])
        lucks.append(expert.line_of(sight.position, ()).value - expected)
    return [(sight.position.won - sum(lucks[index:]), *row) for index, row in enumerate(rows)]
