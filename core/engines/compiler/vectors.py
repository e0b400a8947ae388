"""Several integers that are worked on at once, with Python's own operators.

LLVM turns these into AVX-512, AVX2, SSE2, NEON or ordinary instructions, whichever there are. An
integer on the right of an operator stands for itself in every lane, and `>>` shifts zeros in.
"""

import operator
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_builtin
from numba.extending import models, register_model, type_callable
from numpy.typing import NDArray

from core.engines.compiler.cdata import CACHE_LINE
from core.engines.compiler.intrinsics import WORD, Builder, intrinsic
from core.engines.compiler.kernel import Bytes, emit_call, numba_type

T = TypeVar("T")
_INDEX = ir.IntType(32)
_OPERATORS = {"and_": "and_", "or_": "or_", "xor": "xor", "add": "add", "sub": "sub"}
_OPERATORS |= {"lshift": "shl", "rshift": "lshr"}


class Vector(types.Type):
    def __init__(self, lanes: int, bits: int) -> None:
        super().__init__(f"{lanes} x {bits} bits")
        self.llvm = ir.VectorType(ir.IntType(bits), lanes)


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, vector.llvm)


#: Four bitboards.
Lanes = Annotated[Any, Vector(4, 64)]


def _in_every_lane(builder: Builder, value: Any, kind: Any) -> Any:
    value = builder.trunc(value, kind.element)
    first = builder.insert_element(kind(ir.Undefined), value, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, kind.count)(None))


def _define(operation: Any, method: str) -> None:
    def result_type(left: Any, right: Any) -> Any:
        return left if isinstance(left, Vector) else None

    def lower(context: Any, builder: Builder, signature: Any, values: Any) -> Any:
        left, right = values
        if not isinstance(signature.args[1], Vector):
            right = _in_every_lane(builder, right, left.type)
        return getattr(builder, method)(left, right)

    type_callable(operation)(lambda context: result_type)
    for right in (Vector, types.Integer):
        lower_builtin(operation, Vector, right)(lower)


for _name, _method in _OPERATORS.items():
    _define(getattr(operator, _name), _method)
    _define(getattr(operator, f"i{_name.rstrip('_')}"), _method)


@intrinsic
def broadcast(builder: Builder, bits: int) -> Lanes:
    return _in_every_lane(builder, bits, numba_type(Lanes).llvm)


@intrinsic
def reduce_or(builder: Builder, vector: Lanes) -> int:
    return emit_call(builder, "llvm.vector.reduce.or.v4i64", WORD, vector)


@intrinsic
def reduce_and(builder: Builder, vector: Lanes) -> int:
    return emit_call(builder, "llvm.vector.reduce.and.v4i64", WORD, vector)


@intrinsic
def keep_where(builder: Builder, condition: Lanes, vector: Lanes) -> Lanes:
    """The lanes of `vector` in which `condition` is not zero. The others are zero."""
    zeros: Any = condition.type(None)
    return builder.select(builder.icmp_unsigned("!=", condition, zeros), vector, zeros)


@intrinsic
def leading_zeros(builder: Builder, vector: Lanes) -> Lanes:
    """Only AVX-512 has this in one step."""
    return emit_call(builder, "llvm.ctlz.v4i64", vector.type, vector, cgutils.false_bit)


@intrinsic
def bytes_at_least(builder: Builder, values: Bytes, start: int, least: int) -> int:
    """A bit for each of the 64 bytes from `start` on that is `least` or more."""
    kind = ir.VectorType(ir.IntType(8), 64)
    run = builder.load(builder.bitcast(builder.gep(values, [start]), kind.as_pointer()), align=1)
    limit = _in_every_lane(builder, least, kind)
    return builder.bitcast(builder.icmp_signed(">=", run, limit), WORD)


def constant_table(name: str, rows: NDArray[Any], row: type[T]) -> Callable[[int], T]:
    """A constant table, as a function from an index to a `row`: a vector, or an integer."""
    content = bytearray(np.ascontiguousarray(rows).tobytes())
    kind = ir.IntType(8 * rows.itemsize) if row is int else numba_type(row).llvm

    def look_up(builder: Builder, index: int) -> Any:
        if (stored := builder.module.globals.get(name)) is None:
            stored = ir.GlobalVariable(
                builder.module, ir.ArrayType(ir.IntType(8), len(content)), name
            )
            stored.initializer, stored.global_constant = stored.value_type(content), True
            stored.linkage, stored.align = "linkonce_odr", CACHE_LINE
        start = builder.gep(stored, [WORD(0), builder.mul(index, WORD(rows[0].nbytes))])
        value = builder.load(builder.bitcast(start, kind.as_pointer()), align=rows.itemsize)
        return builder.sext(value, WORD) if row is int else value

    look_up.__annotations__["return"] = row
    return intrinsic(look_up)
