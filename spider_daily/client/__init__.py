"""A small typed client for the REST API. It needs only httpx and pydantic."""

from spider_daily.client.api import Client
from spider_daily.client.models import Column, Contest, Entry, Game, Move, Player, Record, Rules
from spider_daily.client.transport import ApiError

__all__ = ["ApiError", "Client", "Column", "Contest", "Entry", "Game", "Move", "Player", "Record", "Rules"]
