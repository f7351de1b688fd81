"""The pages, and what every request passes through. It may import every other wing."""
