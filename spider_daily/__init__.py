"""Spider solitaire and Black Widow for programs: whole games with no server, and a client for one.

The names in `__all__` are promised. So are `spider_daily.client`, `spider_daily.env` and the house players in
`spider_daily.strategies`; the other modules may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from spider_daily.after_import import after_import
from spider_daily.game import Game, View
from spider_daily.rules.actions import Move
from spider_daily.rules.errors import Malformed, Refusal
from spider_daily.turns import Looping, Strategy

if TYPE_CHECKING:
    from spider_daily.client import ApiError, Client
else:

    def __getattr__(name: str) -> object:
        """The client is imported when first asked for, so that the rules load without httpx and pydantic."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("spider_daily.client"), name)


__all__ = ["ApiError", "Client", "Game", "Looping", "Malformed", "Move", "Refusal", "Strategy", "View"]


def _register_environment() -> None:
    import gymnasium

    gymnasium.register("Spider-v0", "spider_daily.env:SpiderEnv", max_episode_steps=1000)


# `gymnasium.make("spider_daily:Spider-v0")` only imports this package, which may have been done long before.
after_import("gymnasium", _register_environment)
