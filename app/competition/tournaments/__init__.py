"""Tournaments: rounds that are ordinary contests, and standings over them."""
