"""`Spider-v0`, for Gymnasium. docs/library.md describes its spaces and its reward."""

from functools import lru_cache
from itertools import product, starmap
from operator import index
from typing import Any, TypeAlias

try:
    import gymnasium
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
except ModuleNotFoundError as error:
    error.add_note("The environment needs the extra `gym`: install spider-daily[gym].")
    raise

from spider_daily.game import Game, View, knowledge_of_view
from spider_daily.rules.actions import Action, Command, Move
from spider_daily.rules.cards import RUN_LENGTH, RUNS_TO_WIN, SUITS
from spider_daily.rules.errors import Refusal
from spider_daily.rules.knowledge import CARDS
from spider_daily.rules.layouts import COLUMNS, OPENING_HEIGHTS, STOCK_ROWS
from spider_daily.rules.positions import Column, Position

__all__ = ["ACTIONS", "SpiderEnv", "observe"]

Observation: TypeAlias = dict[str, Any]

ACTIONS: tuple[Action, ...] = (
    *starmap(Move, product(range(COLUMNS), range(COLUMNS), range(1, RUN_LENGTH + 1))),
    *Command,
)
"""What each number of the action space plays."""

_CODES = {card: code for code, card in enumerate(CARDS, 1)}
_FACE_DOWN = len(_CODES) + 1
# The face-down cards, and then a king to an ace on the opening card and on each dealt one.
_TALLEST = max(OPENING_HEIGHTS) - 1 + (1 + STOCK_ROWS) * RUN_LENGTH
_PER_CARD, _PER_RUN, _PER_WIN = 1.0, 10.0, 100.0


def observe(view: View) -> tuple[Observation, NDArray[np.int8]]:
    """The observation and the mask that the environment would give, so that a policy can be a strategy."""
    columns, stock_rows, completed = view.position
    observation = {
        "columns": np.ndarray((COLUMNS, _TALLEST), np.uint8, bytearray().join(map(_encoded, columns))),
        "completed": np.frombuffer(bytearray(map(completed.count, SUITS)), np.uint8),
        "stock_rows": np.int64(stock_rows),
        "unseen": np.frombuffer(bytearray(knowledge_of_view(view).copies), np.uint8),
    }
    mask = bytearray(len(ACTIONS))
    for move in view.legal_moves:
        mask[(move.source * COLUMNS + move.target) * RUN_LENGTH + move.count - 1] = 1
    mask[-3:] = view.can_deal, view.can_undo, view.can_redo
    return observation, np.frombuffer(mask, np.int8)


@lru_cache(maxsize=1024)
def _encoded(column: Column) -> bytes:
    """Cached, since a move leaves eight of the ten columns as they were."""
    return bytes([_FACE_DOWN] * column.hidden + [_CODES[card] for card in column.cards]).ljust(
        _TALLEST, b"\0"
    )


def _points(position: Position) -> float:
    """A step's reward is the change in this."""
    return _PER_RUN * len(position.completed) + _PER_WIN * position.won - _PER_CARD * position.hidden


class SpiderEnv(gymnasium.Env[Observation, int | np.integer[Any]]):
    """One game an episode."""

    metadata = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        variant: str = "spider",
        suits: int = 4,
        undo: bool = True,
        deal_on_empty: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi', 'human' or 'rgb_array', not {render_mode!r}")
        self.render_mode = render_mode
        self._game = Game(variant=variant, suits=suits, undo=undo, deal_on_empty=deal_on_empty)
        self._was_reset = False
        self.action_space = spaces.Discrete(len(ACTIONS))
        self.observation_space = spaces.Dict(
            columns=spaces.Box(0, _FACE_DOWN, (COLUMNS, _TALLEST), np.uint8),
            completed=spaces.Box(0, RUNS_TO_WIN, (len(SUITS),), np.uint8),
            stock_rows=spaces.Discrete(STOCK_ROWS + 1),
            unseen=spaces.Box(0, RUNS_TO_WIN, (len(_CODES),), np.uint8),
        )

    @property
    def game(self) -> Game:
        """A copy of the episode's game as it stands, with every card."""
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
        self._game = Game(
            seed=seed_dealt, variant=self._game.variant, suits=self._game.suits, **self._game.rules
        )
        self._was_reset = True
        return self._observation_and_info(refused=False)

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that the mask forbids changes nothing, and is `refused` in the info."""
        if not 0 <= (number := index(action)) < len(ACTIONS):
            raise ValueError(f"an action is a number from 0 to {len(ACTIONS) - 1}, not {number}")
        if not self._was_reset:
            raise gymnasium.error.ResetNeeded("call reset before step")
        before, refused = _points(self._game.position), False
        try:
            self._game.play(ACTIONS[number])
        except Refusal:
            refused = True
        observation, info = self._observation_and_info(refused)
        terminated = not np.count_nonzero(info["action_mask"])
        return observation, _points(self._game.position) - before, terminated, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask under the name that sb3-contrib's `MaskablePPO` asks for."""
        return observe(self._game)[1].view(np.bool_)

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            # Pillow loads with the first picture, since most training draws none.
            from spider_daily.picture import picture

            return np.array(picture(self._game.position, self._game.moves))
        if self.render_mode == "human":
            print(self.game, end="\n\n")
        return str(self.game) if self.render_mode == "ansi" else None

    def _observation_and_info(self, refused: bool) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        observation, mask = observe(self._game)
        return observation, {"action_mask": mask, "won": self._game.won, "refused": refused}
