"""Fitting the chances, the moves to a win and the grades' bounds to a finished network, on fresh deals."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import quantiles

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from spider_daily.rules.actions import Play
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import opening
from spider_daily.rules.seeds import layout_for
from spider_daily.rules.steps import advance
from spider_engine.expert.chances import (
    UNFITTED_CHANCE,
    UNFITTED_MOVES,
    chance_of,
    chance_terms,
    moves_terms,
    tenth_of,
)
from spider_engine.expert.grading import ease
from spider_engine.expert.hints import current_idea
from spider_engine.expert.kernels.chance import GLANCE
from spider_engine.expert.lines import Line
from spider_engine.expert.player import Expert
from spider_engine.expert.sampling import GLANCES
from spider_engine.expert.sight import Sight
from spider_engine.expert.training.stage import Stage
from spider_engine.expert.weights import Calibration, Fit

PRIOR = 1000.0
"""How firmly the chance is held to the network's own. It is large, since the moves of a game share one outcome."""
LEAST_GAMES = 20
"""A tenth of the chance is trusted if it came up in so many of the games."""


@dataclass(frozen=True, slots=True)
class Hinted:
    """One line of a game of following hints."""

    line: Line
    plays: tuple[Play, ...]
    luck: float
    """What its new cards added to the network's chance. Its mean is zero."""


@dataclass(frozen=True, slots=True)
class HintedGame:
    lines: list[Hinted]
    won: bool


def calibrate(expert: Expert, stage: Stage, seed: int) -> Calibration:
    def layouts(numbers: range, title: str) -> Iterable[Layout]:
        counted = tqdm(numbers, f"{stage.name} {title}", unit="deal", disable=None)
        return (layout_for(f"calibration-{seed}-{number}", stage.mode.suits) for number in counted)

    def games(first: int, *, relaxed: bool) -> list[HintedGame]:
        mode = replace(stage.mode, deal_on_empty=relaxed)
        return [
            follow_hints(expert, mode, each)
            for each in layouts(range(first, stage.hinted_games, 2), "chances")
        ]

    # On one deal the two rules mostly give the same game, so they take the deals by turns.
    ordinary, relaxed = games(0, relaxed=False), games(1, relaxed=True)
    eases = [ease(expert, stage.mode, layout) for layout in layouts(range(stage.graded_deals), "grades")]
    return Calibration(fit_to(ordinary, relaxed), fit_to(relaxed, ordinary), *_rounded(quantiles(eases, n=3)))


def follow_hints(expert: Expert, mode: Mode, layout: Layout) -> HintedGame:
    sight = Sight.at(mode, opening(layout))
    lines: list[Hinted] = []
    while not sight.position.won and (idea := current_idea(expert, sight)):
        expected = expert.sampled(expert.line_of(sight.position, idea.plays), GLANCES, GLANCE, len(lines))
        for play in idea.plays:
            sight = sight.after(play, advance(mode, layout, sight.position, play)[0])
        luck = expert.line_of(sight.position, ()).forecast.wins - expected.forecast.wins
        lines.append(Hinted(idea.line, idea.plays, luck))
    return HintedGame(lines, sight.position.won)


def fit_to(own: Sequence[HintedGame], others: Sequence[HintedGame] = ()) -> Fit:
    """The games under the other rule for deals differ little, and steady the fit. The rule's own count twice."""
    weighted = [*own, *own, *others]
    coefficients = _fit_chances(weighted)
    games_in_tenth: Counter[int] = Counter()
    for game in (*own, *others):
        games_in_tenth.update({tenth_of(chance_of(coefficients, each.line)) for each in game.lines})
    trusted = [tenth for tenth in range(10) if games_in_tenth[tenth] >= LEAST_GAMES]
    return Fit(coefficients, _fit_moves(weighted), trusted)


def _fit_chances(games: Sequence[HintedGame]) -> list[float]:
    """The luck of all later cards is taken off each outcome, which makes the fit steadier and does not bias it."""
    inputs, wins, weights = [], [], []
    for game in games:
        outcome = float(game.won)
        for each in reversed(game.lines):
            outcome -= each.luck
            inputs.append(chance_terms(each.line))
            wins.append(outcome)
            weights.append(len(each.plays))
    return _rounded(fit_logistic(np.array(inputs), np.array(wins), np.array(weights)))


def _fit_moves(games: Sequence[HintedGame]) -> list[float]:
    inputs, moves = [], []
    for game in (game for game in games if game.won):
        left = sum(len(each.plays) for each in game.lines)
        for each in game.lines:
            left -= len(each.plays)
            inputs.append(moves_terms(each.line))
            moves.append(left)
    return _rounded(np.linalg.lstsq(inputs, moves)[0] if moves else UNFITTED_MOVES)


def _rounded(numbers: Iterable[float]) -> list[float]:
    return [round(float(number), 4) for number in numbers]


def fit_logistic(
    inputs: NDArray[np.float64], wins: NDArray[np.float64], weights: NDArray[np.float64]
) -> list[float]:
    """By Newton's method, with short steps, since a full one can overshoot."""
    prior = np.array(UNFITTED_CHANCE)
    fitted = prior.copy()
    for _ in range(60):
        chances = 1 / (1 + np.exp(-inputs @ fitted))
        slope = inputs.T @ (weights * (chances - wins)) + PRIOR * (fitted - prior)
        curvature = (inputs.T * weights * chances * (1 - chances)) @ inputs + PRIOR * np.eye(len(prior))
        fitted -= np.linalg.solve(curvature, slope) / 3
    return [float(each) for each in fitted]
