"""All search: the solver, the expert and luck, compiled with Numba. It knows nothing of HTTP or SQL."""
