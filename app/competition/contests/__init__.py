"""Contests: one secret deal, a time window, and one ranked game each. Dailies and challenges are both."""
