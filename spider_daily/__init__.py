"""Spider solitaire and Black Widow for programs: whole games with no server, and a client for one.

The names in `__all__` are promised. So are `spider_daily.client`, `spider_daily.env`, `spider_daily.puzzles` and
the house players in `spider_daily.strategies`; the other modules may change.
"""

from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING

from spider_daily.game import Game, Strategy, View
from spider_daily.rules.actions import Move
from spider_daily.rules.errors import Malformed, Refusal
from spider_daily.strategy_checks import Looping

if TYPE_CHECKING:
    from spider_daily.client import ApiError, Client
else:

    def __getattr__(name: str) -> object:
        """The client is imported when first asked for, so that the rules load without httpx and pydantic."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("spider_daily.client"), name)


__all__ = ["ApiError", "Client", "Game", "Looping", "Malformed", "Move", "Refusal", "Strategy", "View"]

# `gymnasium.make("spider_daily:Spider-v0")` only imports this package, which may have been done long before. So the
# environment is registered here, wherever the extra `gym` is installed.
with suppress(ImportError):
    import gymnasium

    gymnasium.register("Spider-v0", "spider_daily.env:SpiderEnv", max_episode_steps=1000)
