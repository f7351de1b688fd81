"""Keeping one caller from taking more than their share. All of it is in memory, and so per worker."""
