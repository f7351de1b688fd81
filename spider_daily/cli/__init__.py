"""The commands for bots."""
