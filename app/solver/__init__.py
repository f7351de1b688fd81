"""The solver. Web workers use `process` and `answers` only, which never import Numba or NumPy."""
