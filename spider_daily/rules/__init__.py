"""The rules: pure, immutable, and the one judge of every action."""
