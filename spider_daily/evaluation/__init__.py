"""Scoring a strategy on the published deals."""
