"""SIMD vectors: several integers, called lanes, that Python's own operators work on at once.

LLVM turns these into AVX-512, AVX2, SSE2, NEON or ordinary instructions, whichever there are. An
integer on the right of an operator stands for itself in every lane, and `>>` shifts zeros in.
"""

import operator
from typing import Annotated, Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_builtin
from numba.extending import models, register_model, type_callable

from core.engines.compiler.intrinsics import WORD, Builder, intrinsic
from core.engines.compiler.kernel import Bytes, emit_call, numba_type

_LANE_INDEX = ir.IntType(32)
#: For each method of LLVM's builder, the operators that it implements.
_OPERATORS = {
    "and_": (operator.and_, operator.iand),
    "or_": (operator.or_, operator.ior),
    "xor": (operator.xor, operator.ixor),
    "add": (operator.add, operator.iadd),
    "sub": (operator.sub, operator.isub),
    "shl": (operator.lshift, operator.ilshift),
    "lshr": (operator.rshift, operator.irshift),
}


class Vector(types.Type):
    def __init__(self, lanes: int, bits: int) -> None:
        super().__init__(f"{lanes} x {bits} bits")
        self.llvm = ir.VectorType(ir.IntType(bits), lanes)


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, data_models: Any, vector: Vector) -> None:
        super().__init__(data_models, vector, vector.llvm)


#: Four bitboards.
Lanes = Annotated[Any, Vector(4, 64)]


def emit_broadcast(builder: Builder, value: Any, vector_type: Any) -> Any:
    value = builder.trunc(value, vector_type.element)
    first = builder.insert_element(vector_type(ir.Undefined), value, _LANE_INDEX(0))
    all_from_lane_zero = ir.VectorType(_LANE_INDEX, vector_type.count)(None)
    return builder.shuffle_vector(first, first, all_from_lane_zero)


def _define_operator(operation: Any, builder_method: str) -> None:
    def result_type(left: Any, right: Any) -> Any:
        return left if isinstance(left, Vector) else None

    def lower(context: Any, builder: Builder, signature: Any, values: Any) -> Any:
        left, right = values
        if not isinstance(signature.args[1], Vector):
            right = emit_broadcast(builder, right, left.type)
        return getattr(builder, builder_method)(left, right)

    type_callable(operation)(lambda context: result_type)
    for right in (Vector, types.Integer):
        lower_builtin(operation, Vector, right)(lower)


for _method, _operations in _OPERATORS.items():
    for _operation in _operations:
        _define_operator(_operation, _method)


@intrinsic
def broadcast(builder: Builder, bits: int) -> Lanes:
    """Return a vector with these bits in every lane."""
    return emit_broadcast(builder, bits, numba_type(Lanes).llvm)


@intrinsic
def reduce_or(builder: Builder, vector: Lanes) -> int:
    """Return the bits that are set in any lane."""
    return emit_call(builder, "llvm.vector.reduce.or.v4i64", WORD, vector)


@intrinsic
def reduce_and(builder: Builder, vector: Lanes) -> int:
    """Return the bits that are set in all lanes."""
    return emit_call(builder, "llvm.vector.reduce.and.v4i64", WORD, vector)


@intrinsic
def keep_where(builder: Builder, condition: Lanes, vector: Lanes) -> Lanes:
    """Return `vector`, with zero in each lane in which `condition` is zero."""
    zeros: Any = condition.type(None)
    return builder.select(builder.icmp_unsigned("!=", condition, zeros), vector, zeros)


@intrinsic
def leading_zeros(builder: Builder, vector: Lanes) -> Lanes:
    """Count each lane's leading zeros. Only AVX-512 does this in one instruction."""
    return emit_call(builder, "llvm.ctlz.v4i64", vector.type, vector, cgutils.false_bit)


@intrinsic
def bytes_at_least(builder: Builder, values: Bytes, start: int, minimum: int) -> int:
    """Return a mask with a bit for each of the 64 bytes from `start` that is `minimum` or more."""
    vector_type = ir.VectorType(ir.IntType(8), 64)
    address = builder.bitcast(builder.gep(values, [start]), vector_type.as_pointer())
    vector = builder.load(address, align=1)
    minimums = emit_broadcast(builder, minimum, vector_type)
    return builder.bitcast(builder.icmp_signed(">=", vector, minimums), WORD)
