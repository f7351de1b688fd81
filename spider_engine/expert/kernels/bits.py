"""Single machine instructions that Numba has no name for, and hashing."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types
from numba.core import cgutils

from spider_engine.compiler import Hash, as_hash, inlined

_numba: Any = extending
_types: Any = types
_cgutils: Any = cgutils

GOLDEN = as_hash(0x9E3779B97F4A7C15)


def _count_bits(_: Any, bits: Any) -> Any:
    return _types.int64(_types.int64), lambda context, builder, signature, values: builder.ctpop(values[0])


def _lowest_bit(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], ir.IntType(1)(0))

    return _types.int64(_types.int64), emit


def _copy(_: Any, target: Any, source: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        _cgutils.raw_memmove(builder, values[0], values[1], ir.IntType(64)(target.size), 1)

    return (_types.void(target, source), emit) if target == source else None


count_bits: Callable[[int], int] = _numba.intrinsic(_count_bits)
lowest_bit: Callable[[int], int] = _numba.intrinsic(_lowest_bit)
"""The place of the lowest bit that is set, or 64."""
copy: Callable[[object, object], None] = _numba.intrinsic(_copy)
"""Overwrite the first record with the second."""


@inlined
def scramble(value: Hash) -> Hash:
    value = (value ^ (value >> as_hash(31))) * GOLDEN
    value = (value ^ (value >> as_hash(32))) * GOLDEN
    return value ^ (value >> as_hash(29))
