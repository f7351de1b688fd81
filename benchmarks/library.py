"""How fast the library and the environment are. Run as `python -m benchmarks.library`. Times are CPU time."""

import random
import resource
import subprocess
import sys
import time
import timeit
from typing import Any

import click
import gymnasium
import numpy as np

from spider_daily import Game
from spider_daily.env import ACTIONS
from spider_daily.strategies import level_2

ROUNDS = 10
WITHOUT_GYM = "import sys; sys.modules['gymnasium'] = None; "


def import_seconds(statement: str) -> float:
    def spent(script: str) -> float:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([sys.executable, "-c", script], check=True)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    return min(spent(statement) for _ in range(ROUNDS)) - min(spent("pass") for _ in range(ROUNDS))


def random_episode(env: gymnasium.Env[Any, Any], seed: int) -> list[int]:
    _, info = env.reset(seed=seed)
    chooser, actions, over = random.Random(seed), [], False
    while not over:
        actions.append(int(chooser.choice(np.flatnonzero(info["action_mask"]).tolist())))
        _, _, terminated, truncated, info = env.step(actions[-1])
        over = terminated or truncated
    return actions


def episode_seconds(env: gymnasium.Env[Any, Any], seed: int, actions: list[int]) -> float:
    """The actions are chosen beforehand, so this is the environment's own time, its reset included."""
    started = time.process_time()
    env.reset(seed=seed)
    for action in actions:
        env.step(action)
    return time.process_time() - started


def steps_a_second(env: gymnasium.Env[Any, Any], episodes: list[list[int]]) -> tuple[float, float]:
    """Over all rounds, and by each episode's quickest round: other work on the machine slows the rest."""
    rounds = [[episode_seconds(env, *episode) for episode in enumerate(episodes)] for _ in range(ROUNDS)]
    steps = sum(map(len, episodes))
    return ROUNDS * steps / sum(map(sum, rounds)), steps / sum(map(min, zip(*rounds, strict=True)))


@click.command()
@click.option("--episodes", type=click.IntRange(1), default=8, show_default=True)
def main(episodes: int) -> None:
    for statement in ("import spider_daily", "from spider_daily import Client, Game"):
        alone, with_gym = import_seconds(WITHOUT_GYM + statement), import_seconds(statement)
        print(f"{statement}: {alone:.3f} s; {with_gym:.3f} s with the extra gym")

    game = Game(seed="spider").play("deal").play("deal")
    move = game.legal_moves[0]
    for name, work in {
        "copy": game.copy,
        "copy and play": lambda: game.copy().play(move),
        "legal_moves": lambda: game.legal_moves,
        "sample": game.sample,
    }.items():
        best = min(timeit.repeat(work, timer=time.process_time, number=2000, repeat=ROUNDS))
        print(f"{name}: {best / 2000 * 1e6:.1f} µs")

    numbers = {action: number for number, action in enumerate(ACTIONS)}
    for variant, suits in (("spider", 1), ("spider", 4), ("black_widow", 4)):
        env = gymnasium.make("spider_daily:Spider-v0", variant=variant, suits=suits)
        games = (Game(seed=seed, variant=variant, suits=suits).play_out(level_2) for seed in range(episodes))
        for player, played in {
            "random": [random_episode(env, seed) for seed in range(episodes)],
            "level 2": [[numbers[action] for action in game.history] for game in games],
        }.items():
            mean, best = steps_a_second(env, played)
            print(f"{variant}, {suits} suits, {player}: {mean:,.0f} steps a second; {best:,.0f} at best")


if __name__ == "__main__":
    main()
