"""Check Spider-v0, train MaskablePPO on it in several processes, and film a game. `make trainers` runs this."""

import argparse
from pathlib import Path
from typing import Any

import gymnasium
import torch
from gymnasium.utils.env_checker import check_env as check_for_gymnasium
from gymnasium.wrappers import RecordVideo
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_checker import check_env as check_for_baselines
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import SubprocVecEnv

NAME = "spider_daily:Spider-v0"
GAME: dict[str, Any] = {"suits": 1, "undo": False, "max_episode_steps": 200}


def train(steps: int, processes: int) -> MaskablePPO:
    # The network is small, and PyTorch's threads would fight the environments for the cores.
    torch.set_num_threads(1)
    envs = make_vec_env(NAME, processes, seed=0, env_kwargs=GAME, vec_env_cls=SubprocVecEnv)
    try:
        return MaskablePPO("MultiInputPolicy", envs, n_steps=256, seed=0, verbose=1).learn(steps)
    finally:
        envs.close()


def film(model: MaskablePPO, folder: Path) -> None:
    with RecordVideo(gymnasium.make(NAME, render_mode="rgb_array", **GAME), str(folder)) as env:
        observation, info = env.reset(seed=7)
        over = False
        while not over:
            action, _ = model.predict(observation, action_masks=info["action_mask"])
            observation, _, terminated, truncated, info = env.step(action)
            over = terminated or truncated


# Each of the environments' processes imports this file, so the work must stay behind this test.
if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the model and the video")
    parser.add_argument("--steps", type=int, default=2048)
    parser.add_argument("--processes", type=int, default=2)
    options = parser.parse_args()

    check_for_gymnasium(gymnasium.make(NAME, **GAME).unwrapped)
    # This one advises flattening `columns`, which MultiInputPolicy does by itself.
    check_for_baselines(gymnasium.make(NAME, render_mode="rgb_array", **GAME), skip_render_check=False)
    model = train(options.steps, options.processes)
    film(model, options.folder)
    model.save(options.folder / "model.zip")
    print(f"The model and a video of its game are in {options.folder}")
