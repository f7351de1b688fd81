"""Leagues: private groups with boards and standings of their own."""
