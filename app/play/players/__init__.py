"""Players, their names, and the tokens that stand for them."""
