"""Comparing players: contests, leaderboards, leagues and tournaments. It may import `play` and `core`."""
