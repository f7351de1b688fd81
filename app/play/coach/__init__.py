"""Learning from a game: hints and reports from the cards that were seen, and the solver's verdicts from all."""
