"""The client under its first name. New programs import it from `spider_daily`."""

from app.client import api, models, transport  # noqa: F401
from spider_daily.client import ApiError, Client, Column, Contest, Entry, Game, Move, Player, Record

__all__ = ["ApiError", "Client", "Column", "Contest", "Entry", "Game", "Move", "Player", "Record"]
