"""The record of finished ranked games, and the counts that make a rank cheap to read."""
