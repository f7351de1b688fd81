"""A player that sees only face-up cards: hints, house players, game reports and grades."""
