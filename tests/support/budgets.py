"""Limits that both a test and a benchmark hold the product to."""

FIRST_LOAD_BYTES = 100_000
"""Of the board with all that it loads, compressed."""
