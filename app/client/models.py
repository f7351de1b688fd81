from spider_daily.client.models import Column, Contest, Entry, Game, Layout, Move, Player, Record

__all__ = ["Column", "Contest", "Entry", "Game", "Layout", "Move", "Player", "Record"]
