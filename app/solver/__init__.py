"""The solver. Web workers use `process` and `outcomes` only, which never import Numba or NumPy."""
