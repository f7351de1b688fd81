"""Turns annotations into Numba signatures and NumPy records, so that mypy and Numba see the same types."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
import numpy as np
import platformdirs

Int8 = Annotated[int, np.int8]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
# Numba skips its test for a negative index when the index is unsigned.
Index = Annotated[int, np.uint32]
# Only unsigned arithmetic may overflow, and mixing it with signed gives a float: convert with `as_hash`.
Hash = Annotated[int, np.uint64]
as_hash = cast("Callable[[int], int]", np.uint64)
as_index = cast("Callable[[int], int]", np.uint32)

Function = TypeVar("Function", bound=Callable[..., Any])


def dtype_of(annotation: Any) -> np.dtype[Any]:
    """A class is a record of its fields, and `Annotated[list[T], n]` is an array of n items inside one."""
    if annotation in (int, bool):
        return np.dtype(np.int64 if annotation is int else np.bool_)
    if get_origin(annotation) is Annotated:
        base, detail = get_args(annotation)
        return np.dtype((dtype_of(get_args(base)[0]), detail) if get_origin(base) is list else detail)
    fields = get_type_hints(annotation, include_extras=True)
    return np.dtype([(name, dtype_of(field)) for name, field in fields.items()], align=True)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls."""
    return _compile(function, nogil=True)


def inner(function: Function) -> Function:
    """Compile a function that only other kernels may call. Having no Python wrapper saves compile time."""
    return _compile(function, no_cpython_wrapper=True)


def inlined(function: Function) -> Function:
    """As `inner`, for the few functions that run once for every position."""
    return _compile(function, no_cpython_wrapper=True, forceinline=True)


def _compile(function: Function, **options: Any) -> Function:
    annotations = get_type_hints(function, include_extras=True)
    signature = _numba_type(annotations.pop("return"))(*map(_numba_type, annotations.values()))
    # Set for each function, since Numba may read its environment again in between.
    numba.config.CACHE_DIR = str(_CACHE or "")  # type: ignore[attr-defined]
    # Kernels allocate nothing, so they can do without Numba's reference counting.
    options |= {"_nrt": False, "no_cfunc_wrapper": True}
    compiler = numba.njit(signature, cache=bool(_CACHE), error_model="numpy", **options)
    return cast("Function", compiler(function))


def _numba_type(annotation: Any) -> Any:
    if annotation is type(None):
        return numba.void
    if get_origin(annotation) is list:
        return numba.types.Array(_numba_type(get_args(annotation)[0]), 1, "C")
    if get_origin(annotation) is tuple:
        return numba.types.Tuple([_numba_type(item) for item in get_args(annotation)])  # type: ignore[no-untyped-call]
    return numba.from_dtype(dtype_of(annotation))


def _cache_folder() -> Path | None:
    """A folder named after all the kernels' sources, or None if none can be written.

    Numba itself notices a change only in a function's own file, not in the functions that it calls.
    """
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("spider-daily", appauthor=False)
    folder = Path(root, f"kernels-{hashlib.sha256(sources).hexdigest()[:16]}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


_CACHE = _cache_folder()
