"""Converts annotations into Numba signatures and NumPy records, so that mypy and Numba see the same types."""

import functools
from collections.abc import Callable
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
import numpy as np

from spider_engine.code_cache import CodeCache

Int8 = Annotated[int, np.int8]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
Float = Annotated[float, np.float32]
# Numba skips its test for a negative index when the index is unsigned.
Index16 = Annotated[int, np.uint16]
Index = Annotated[int, np.uint32]
# Only unsigned arithmetic may overflow, and mixing it with signed gives a float: convert with `as_hash`.
Hash = Annotated[int, np.uint64]
as_hash = cast("Callable[[int], int]", np.uint64)
as_index = cast("Callable[[int], int]", np.uint32)

Function = TypeVar("Function", bound=Callable[..., Any])

_PLAIN = {int: np.int64, float: np.float64, bool: np.bool_}


def dtype_of(annotation: Any) -> np.dtype[Any]:
    """A class is a record of its fields, and `Annotated[list[T], n]` is an array of n items inside one."""
    if annotation in _PLAIN:
        return np.dtype(_PLAIN[annotation])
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
    # Kernels allocate nothing, so they can do without Numba's reference counting.
    options |= {"_nrt": False, "no_cfunc_wrapper": True}
    dispatcher: Any = numba.njit(error_model="numpy", **options)(function)
    dispatcher._cache = CodeCache(function)
    dispatcher.compile(signature)
    dispatcher.disable_compile()
    return cast("Function", dispatcher)


@functools.cache
def _numba_type(annotation: Any) -> Any:
    if annotation is type(None):
        return numba.void
    if get_origin(annotation) is list:
        return numba.types.Array(_numba_type(get_args(annotation)[0]), 1, "C")
    if get_origin(annotation) is tuple:
        return numba.types.Tuple([_numba_type(item) for item in get_args(annotation)])  # type: ignore[no-untyped-call]
    return numba.from_dtype(dtype_of(annotation))
