"""`Spider-v0`, for Gymnasium. docs/library.md describes its spaces and its reward."""

from operator import index
from typing import Any

try:
    import gymnasium
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
except ModuleNotFoundError as error:
    error.add_note("The environment needs the extra `gym`: install spider-daily[gym].")
    raise

from spider_daily.byte_table import ACTIONS, CODES, FACE_DOWN, TALLEST, ByteTable, Observation
from spider_daily.game import Game, View, layout_of_game
from spider_daily.rules.cards import RUNS_TO_WIN, SUITS
from spider_daily.rules.layouts import COLUMNS, STOCK_ROWS

__all__ = ["ACTIONS", "SpiderEnv", "observe"]


def observe(view: View) -> tuple[Observation, NDArray[np.int8]]:
    """The observation and the mask that the environment would give, so that a policy can be a strategy."""
    return ByteTable(view).encode()


class SpiderEnv(gymnasium.Env[Observation, int | np.integer[Any]]):
    """One game an episode."""

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        variant: str = "spider",
        suits: int = 4,
        undo: bool = True,
        deal_on_empty: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi' or 'human', not {render_mode!r}")
        self.render_mode = render_mode
        self._deal(Game(variant=variant, suits=suits, undo=undo, deal_on_empty=deal_on_empty))
        self.action_space = spaces.Discrete(len(ACTIONS))
        self.observation_space = spaces.Dict(
            columns=spaces.Box(0, FACE_DOWN, (COLUMNS, TALLEST), np.uint8),
            completed=spaces.Box(0, RUNS_TO_WIN, (len(SUITS),), np.uint8),
            stock_rows=spaces.Discrete(STOCK_ROWS + 1),
            unseen=spaces.Box(0, RUNS_TO_WIN, (len(CODES),), np.uint8),
        )

    @property
    def game(self) -> Game:
        """A copy of the episode's game as it stands, with every card."""
        for number in self._unplayed:
            self._game.play(ACTIONS[number])
        self._unplayed.clear()
        return self._game.copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`seed` deals the cards that a server deals for it; `options={"seed": TEXT}` takes any seed."""
        if unknown := set(options or ()) - {"seed"}:
            raise ValueError(f"the only option is 'seed', not {unknown.pop()!r}")
        super().reset(seed=seed)
        chosen = (options or {}).get("seed", seed)
        seed_dealt = int(self.np_random.integers(2**63)) if chosen is None else chosen
        self._deal(
            Game(seed=seed_dealt, variant=self._game.variant, suits=self._game.suits, **self._game.rules)
        )
        return self._shown(refused=False)

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that the mask forbids changes nothing, and is `refused` in the info."""
        if not 0 <= (number := index(action)) < len(ACTIONS):
            raise ValueError(f"an action is a number from 0 to {len(ACTIONS) - 1}, not {number}")
        if not (table := self._table).allowed:
            raise gymnasium.error.ResetNeeded("call reset before step")
        before, refused = table.points, not table.allowed[number]
        if not refused:
            table.play(number)
            self._unplayed.append(number)
        observation, info = self._shown(refused)
        return observation, table.points - before, 1 not in table.allowed, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask under the name that sb3-contrib's `MaskablePPO` asks for."""
        return self._table.encode()[1].view(np.bool_)

    def render(self) -> Any:
        if self.render_mode == "human":
            print(self.game, end="\n\n")
        return str(self.game) if self.render_mode == "ansi" else None

    def _deal(self, game: Game) -> None:
        self._game, self._table = game, ByteTable.at_opening(game.view, layout_of_game(game))
        # `_game` is brought up to date only when it is asked for.
        self._unplayed: list[int] = []

    def _shown(self, refused: bool) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        observation, mask = self._table.encode()
        return observation, {"action_mask": mask, "won": self._table.won, "refused": refused}
