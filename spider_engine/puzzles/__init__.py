"""Mining puzzles from the expert's games. The server never imports this."""
