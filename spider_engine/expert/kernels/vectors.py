"""Arithmetic on whole rows of floats in vector registers.

Numba cannot tell that two rows of one record do not overlap, so its own loops keep every sum in memory. Here
any record that holds only floats is a row, and `load(a) + load(b) * 2.0` stays in registers until stored.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol, cast

from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types
from numba.core.cgutils import get_or_insert_function

_numba: Any = extending
_types: Any = types
_LANES = 8
_FLOAT, _INT32, _INT64 = ir.FloatType(), ir.IntType(32), ir.IntType(64)
_REGISTER = ir.VectorType(_FLOAT, _LANES)
_ZERO = ir.Constant(_REGISTER, None)


class Vector(Protocol):
    def __add__(self, other: "Vector") -> "Vector": ...
    def __sub__(self, other: "Vector") -> "Vector": ...
    def __mul__(self, other: "Vector | float") -> "Vector": ...


class _VectorType(_types.Type):  # type: ignore[misc]
    def __init__(self, registers: int) -> None:
        self.registers = registers
        super().__init__(f"Vector({registers})")


@_numba.register_model(_VectorType)
class _VectorModel(_numba.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _VectorType) -> None:
        super().__init__(manager, vector, ir.ArrayType(_REGISTER, vector.registers))


def _vector_for(row: Any) -> _VectorType:
    return _VectorType(row.size // (4 * _LANES))


def _split(builder: Any, vector: Any) -> list[Any]:
    return [builder.extract_value(vector, index) for index in range(vector.type.count)]


def _join(builder: Any, registers: list[Any]) -> Any:
    vector = ir.Constant(ir.ArrayType(_REGISTER, len(registers)), ir.Undefined)
    for index, register in enumerate(registers):
        vector = builder.insert_value(vector, register, index)
    return vector


def _addresses(builder: Any, row: Any, count: int, start: Any = None) -> list[Any]:
    first = builder.gep(builder.bitcast(row, _REGISTER.as_pointer()), [start or _INT64(0)])
    return [builder.gep(first, [_INT64(index)]) for index in range(count)]


def _define_operator(instruction: str, *operators: Any) -> None:
    def typer(left: Any, right: Any) -> Any:
        fits = isinstance(left, _VectorType) and (right == left or isinstance(right, _types.Float))
        return left if fits else None

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        left, right = _split(builder, arguments[0]), arguments[1]
        if isinstance(signature.args[1], _VectorType):
            rights = _split(builder, right)
        else:
            scalar = context.cast(builder, right, signature.args[1], _types.float32)
            first = builder.insert_element(_ZERO, scalar, _INT32(0))
            everywhere = ir.Constant(ir.VectorType(_INT32, _LANES), None)
            rights = [builder.shuffle_vector(first, _ZERO, everywhere)] * len(left)
        apply = getattr(builder, instruction)
        return _join(builder, [apply(a, b, flags=["contract"]) for a, b in zip(left, rights, strict=True)])

    for each in operators:
        _numba.type_callable(each)(lambda context: typer)
        for second in (_VectorType, _types.Float):
            _numba.lower_builtin(each, _VectorType, second)(emit)


_define_operator("fadd", operator.add, operator.iadd)
_define_operator("fsub", operator.sub)
_define_operator("fmul", operator.mul)


def _load(_: Any, row: Any) -> Any:
    vector = _vector_for(row)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        addresses = _addresses(builder, arguments[0], vector.registers)
        return _join(builder, [builder.load(address, align=4) for address in addresses])

    return vector(row), emit


def _zeros_like(_: Any, row: Any) -> Any:
    vector = _vector_for(row)
    return vector(row), lambda context, builder, *_: _join(builder, [_ZERO] * vector.registers)


def _store(_: Any, row: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        addresses = _addresses(builder, arguments[0], vector.registers)
        for register, address in zip(_split(builder, arguments[1]), addresses, strict=True):
            builder.store(register, address, align=4)

    return (_types.void(row, vector), emit) if vector == _vector_for(row) else None


def _where_positive(_: Any, test: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pairs = zip(_split(builder, arguments[0]), _split(builder, arguments[1]), strict=True)
        kept = [builder.select(builder.fcmp_ordered(">", a, _ZERO), b, _ZERO) for a, b in pairs]
        return _join(builder, kept)

    return vector(test, vector), emit


def _total(_: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        registers = _split(builder, arguments[0])
        while len(registers) > 1:
            registers = [*registers[2:], builder.fadd(*registers[:2])]
        kind = ir.FunctionType(_FLOAT, [_FLOAT, _REGISTER])
        reduce = cast("Any", get_or_insert_function)(builder.module, kind, "llvm.vector.reduce.fadd.v8f32")
        return builder.call(reduce, [_FLOAT(0), registers[0]], fastmath=["reassoc"])

    return _types.float32(vector), emit


def _positive_bits(_: Any, row: Any, block: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        count = min(64 // _LANES, _vector_for(row).registers)
        start, bits = builder.mul(arguments[1], _INT64(count)), _INT64(0)
        for index, address in enumerate(_addresses(builder, arguments[0], count, start)):
            positive = builder.fcmp_ordered(">", builder.load(address, align=4), _ZERO)
            byte = builder.zext(builder.bitcast(positive, ir.IntType(_LANES)), _INT64)
            bits = builder.or_(bits, builder.shl(byte, _INT64(_LANES * index)))
        return bits

    return _types.int64(row, _types.int64), emit


def _floats(_: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.bitcast(arguments[0], _FLOAT.as_pointer())

    return _types.CPointer(_types.float32)(row), emit


load: Callable[[object], Vector] = _numba.intrinsic(_load)
zeros_like: Callable[[object], Vector] = _numba.intrinsic(_zeros_like)
store: Callable[[object, Vector], None] = _numba.intrinsic(_store)
where_positive: Callable[[Vector, Vector], Vector] = _numba.intrinsic(_where_positive)
"""The second vector where the first is above zero, and zero elsewhere."""
total: Callable[[Vector], float] = _numba.intrinsic(_total)
positive_bits: Callable[[object, int], int] = _numba.intrinsic(_positive_bits)
"""One bit for each float above zero, in the given block of 64 floats of a row."""
floats: Callable[[object], list[float]] = _numba.intrinsic(_floats)
"""A row's floats one by one."""
