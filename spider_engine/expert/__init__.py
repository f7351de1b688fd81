"""A player that sees only face-up cards: hints, house players, game reports and grades.

A best-first search tries the moves that show no new card, and a network of about 130,000 weights values the
tables that it reaches. The best few lines are shortened, and then averaged over the cards that could come next.

The value is the game's result less a share for each move (`weights.DISCOUNTS`), so it is not a chance. Further
outputs forecast the chance and the moves left, and `chances.py` corrects those. A line is chosen by its value less
the square of its risk of losing, weighted by `player.CAUTIONS`. An `Expert` uses at most 18 MB.

Known limits:

- Two columns with the same face-up cards and as many hidden cards count as alike, even if undo has shown a card
  under one of them.
- The search looks only one line past a known card, so it makes little use of much peeking.
- The expert seldom deals onto an empty column, even where the rules allow it.
- A report finds only the better lines that hints find, and is less sure of tables unlike the expert's own.
"""
