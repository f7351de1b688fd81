"""Putting lines into a player's words. All of it is worked out from the tables, by the rules and with no search."""
