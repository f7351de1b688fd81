"""The solver, which sees every card. Web workers import `answers` only, which needs neither Numba nor NumPy.

An attempt is one beam search for each stretch between deals, with one move in each layer:

1. A position costs more for each adjacent pair that does not descend in suit, each face-down card, each
   descending group in a column and each play made. `styles.py` has the weights.
2. A layer keeps only a few positions of one shape, which is the ten columns' counts of groups.
3. When a stretch stops improving, every position met has its empty columns filled, and is scored as it would be
   after the deal. The best positions begin the next stretch.

Each attempt is wider than the last. In between, searches without pruning try to prove a loss. They hold at most
2 million positions and tell them apart by a 64-bit hash. To shorten a win, further beams charge much more for
each play. A column is an immutable stack of runs that positions share, so a move is scored without being played.
"""
