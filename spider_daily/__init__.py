"""Spider solitaire and Black Widow for programs: the rules, and a client for a Spider Daily server."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spider_daily.client import ApiError, Client

__all__ = ["ApiError", "Client"]


def __getattr__(name: str) -> object:
    """The client is imported when first asked for, so that the rules load without httpx and pydantic."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("spider_daily.client"), name)
