"""The solver, which sees every card. Web workers import `answers` only, which needs neither Numba nor NumPy."""
