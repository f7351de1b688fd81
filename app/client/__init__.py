"""A small typed client for the REST API. It needs only httpx and pydantic."""

from app.client.api import Client
from app.client.models import Column, Contest, Entry, Game, Move, Player, Record
from app.client.transport import ApiError

__all__ = ["ApiError", "Client", "Column", "Contest", "Entry", "Game", "Move", "Player", "Record"]
