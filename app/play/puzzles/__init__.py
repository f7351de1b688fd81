"""Puzzles, their ratings, and second tries at a player's own mistakes."""
