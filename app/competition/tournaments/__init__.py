"""Tournaments: rounds that are ordinary contests, and standings over them.

A round is a contest before it has its deal, so it can be listed, moved and linked to at once.
"""
