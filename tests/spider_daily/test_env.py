import subprocess
import sys
import warnings
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from spider_daily import Game, Move
from spider_daily.env import ACTIONS, observe
from spider_daily.picture import picture
from spider_daily.rules.actions import parse_action
from spider_daily.rules.modes import MODES
from spider_daily.rules.positions import Column, Position
from spider_daily.rules.records import read_record
from spider_daily.strategies import level_1
from tests.support.deals import EASY, EASY_WIN, PROOFS
from tests.support.visitors import Visitor

NAME = "spider_daily:Spider-v0"
CARDS = [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"]
every_mode = pytest.mark.parametrize("mode", MODES.values(), ids=list(MODES))


def make(mode, **options):
    return gymnasium.make(NAME, variant=mode.variant.id, suits=mode.suits, **mode.options, **options)


def table_in(observation):
    rows = observation["columns"].tolist()
    return [(row.count(53), tuple(CARDS[code - 1] for code in row if 0 < code < 53)) for row in rows]


@every_mode
def test_gymnasiums_checker_has_no_complaint(mode):
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        check_env(make(mode).unwrapped)


@every_mode
def test_the_mask_and_the_observation_are_those_of_the_game(mode):
    env = make(mode)
    observation, info = env.reset(seed=5)
    env.action_space.seed(5)
    for step in range(150):
        game = env.unwrapped.game
        assert {ACTIONS[number] for number in np.flatnonzero(info["action_mask"])} == set(game.legal_actions)
        assert (table_in(observation), observation["stock_rows"]) == (list(game.columns), game.stock_rows)
        assert +Counter(dict(zip(CARDS, observation["unseen"].tolist(), strict=True))) == Counter(game.unseen)
        assert observation["completed"].tolist() == [game.completed.count(suit) for suit in "SHDC"]
        assert observation in env.observation_space
        assert data_equivalence(observe(game.view), (observation, info["action_mask"]))
        good = level_1(game) if step % 8 else None
        action = ACTIONS.index(good) if good else env.action_space.sample(info["action_mask"])
        # What was handed out is the caller's to change.
        for array in (
            observation["columns"],
            observation["unseen"],
            observation["completed"],
            info["action_mask"],
        ):
            array.fill(1)
        observation, _, terminated, _, info = env.step(action)
        assert terminated == (not env.unwrapped.game.legal_actions)
        if terminated:
            break


@pytest.mark.parametrize("slug", ["spider-1", "spider-2", "spider-4", "black-widow-4"])
def test_every_step_of_a_win_and_its_undoing_is_that_of_the_rules(slug):
    proof, env = PROOFS[MODES[slug]], make(MODES[slug], max_episode_steps=-1)
    env.reset(options={"seed": proof.seed})
    detour = [*proof.solution[:-1], *["undo"] * (len(proof.solution) - 1), *["redo"] * 20]
    points = 0
    for action in (*detour, *proof.solution[20:]):
        observation, reward, terminated, _, info = env.step(ACTIONS.index(action))
        game, points = env.unwrapped.game, points + reward
        assert data_equivalence(observe(game.view), (observation, info["action_mask"]))
        assert {ACTIONS[number] for number in np.flatnonzero(info["action_mask"])} == set(game.legal_actions)
        assert points == 44 - game.hidden + 10 * len(game.completed) + 100 * game.won
        assert terminated == info["won"] == game.won
    assert points == 224


def test_a_deal_that_completes_runs_removes_them(monkeypatch):
    monkeypatch.setattr("spider_daily.game.layout_for", lambda *_: read_record(EASY).layout)
    env = gymnasium.make(NAME, suits=1)
    env.reset()
    rewards = [env.step(ACTIONS.index(parse_action(action)))[1] for action in EASY_WIN]
    assert (rewards[-6], sum(rewards)) == (40, 224)


def test_actions_are_numbered_as_documented():
    assert (ACTIONS[130 * 3 + 13 * 7 + 2 - 1], ACTIONS[1300:]) == (Move(3, 7, 2), ("deal", "undo", "redo"))


def test_a_forbidden_action_changes_nothing_until_the_step_limit():
    env = gymnasium.make(NAME, render_mode="ansi")
    env.reset(seed=1)
    steps = [env.step(0) for _ in range(1000)]
    assert [(step[1], step[3], step[4]["refused"]) for step in steps[-2:]] == [
        (0, False, True),
        (0, True, True),
    ]
    assert env.render() == str(Game(seed=1))
    for wrong in (-1, 1303):
        with pytest.raises(ValueError, match="from 0 to 1302"):
            env.step(wrong)


def test_an_integer_seed_deals_what_the_server_deals(shared_site):
    dealt = Visitor(shared_site("sqlite")).register().deal(seed=7, suits=2)
    observation, _ = gymnasium.make(NAME, suits=2).reset(seed=7)
    assert table_in(observation) == [
        (column["hidden"], tuple(column["cards"])) for column in dealt["columns"]
    ]


@pytest.mark.parametrize(("kind", "options"), [("sync", {}), ("async", {"context": "spawn"})])
def test_it_runs_in_vectors_and_deals_anew_after_an_episode(kind, options):
    envs = gymnasium.make_vec(NAME, 2, kind, options, suits=2, max_episode_steps=3)
    observations, info = envs.reset(seed=7)
    first = observations["columns"].copy()
    assert (first[1] == observe(Game(seed=8, suits=2))[0]["columns"]).all()
    for _ in range(4):
        observations, *_, info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))
        assert not info["refused"].any()
    envs.close()
    assert (observations["unseen"].sum(axis=1) == 94).all()
    assert (observations["columns"] != first).any()


@pytest.mark.parametrize("imports", ["gymnasium", "spider_daily, gymnasium", "spider_daily.env, gymnasium"])
def test_it_is_found_whichever_is_imported_first(imports):
    script = f"import {imports}; gymnasium.make('{NAME}').reset()"
    subprocess.run([sys.executable, "-W", "error", "-c", script], check=True)


def test_the_picture_shows_each_card_and_keeps_its_size_however_long_a_column_is():
    env = gymnasium.make(NAME, render_mode="rgb_array")
    env.reset(seed=1)
    opening = env.render()
    env.step(1300)
    assert (opening.shape, opening.dtype, (opening != env.render()).any()) == ((480, 640, 3), "uint8", True)

    def drawn(*cards):
        return picture(Position((Column(5, cards), *[Column(0, ())] * 9), 0, ""), 0).tobytes()

    assert len({drawn(card, "AS") for card in CARDS}) == 52
    assert drawn(*["KS"] * 77, "AS") != drawn(*["KS"] * 77, "AH")
