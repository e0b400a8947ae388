"""A row of a network in floats, as one SIMD vector, for functions that Numba compiles.

Numba's own loops over so few numbers take four times as long. `+` and `*` work lane by lane, and a
number on the right stands for itself in every lane. An array is read as a series of rows.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.imputils import lower_builtin
from numba.extending import intrinsic, models, register_model, type_callable

from core.engines.compiler.constants import ROW_SIZE
from core.engines.compiler.kernel import emit_call

_FLOAT, _LANE_INDEX = ir.FloatType(), ir.IntType(32)
_VECTOR = ir.VectorType(_FLOAT, ROW_SIZE)


class _RowType(types.Type):
    pass


@register_model(_RowType)
class _RowModel(models.PrimitiveModel):
    def __init__(self, data_models: Any, row: _RowType) -> None:
        super().__init__(data_models, row, _VECTOR)


_ROW = _RowType("float row")


def _broadcast(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_VECTOR(ir.Undefined), number, _LANE_INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_LANE_INDEX, ROW_SIZE)(None))


def _define_operator(operation: Any, builder_method: str) -> None:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        left, right = values
        if signature.args[1] != _ROW:
            right = _broadcast(builder, right)
        return getattr(builder, builder_method)(left, right, flags=["fast"])

    type_callable(operation)(lambda context: lambda left, right: _ROW if left == _ROW else None)
    for right in (_RowType, types.float32):
        lower_builtin(operation, _RowType, right)(lower)


_define_operator(operator.add, "fadd")
_define_operator(operator.iadd, "fadd")
_define_operator(operator.mul, "fmul")


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Return the address of a row, from a call whose first arguments are an array and an index."""
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [values[1]])


@intrinsic
def zero_row(typing: Any) -> Any:
    return _ROW(), lambda *call: _VECTOR(None)


@intrinsic
def read_row(typing: Any, rows: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=4)

    return _ROW(rows, types.int64), emit


@intrinsic
def write_row(typing: Any, rows: Any, index: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values), align=4)

    return types.void(rows, types.int64, _ROW), emit


@intrinsic
def add_to_row(typing: Any, rows: Any, index: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, signature, values)
        total = builder.fadd(builder.load(address, align=4), values[2], flags=["fast"])
        builder.store(total, address, align=4)

    return types.void(rows, types.int64, _ROW), emit


@intrinsic
def clipped_relu(typing: Any, row: Any, most: Any) -> Any:
    """Bring each number into the range from zero to `most`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        row, zeros, tops = values[0], _VECTOR(None), _broadcast(builder, values[1])
        raised = builder.select(builder.fcmp_ordered(">", row, zeros), row, zeros)
        return builder.select(builder.fcmp_ordered("<", raised, tops), raised, tops)

    return _ROW(_ROW, types.float32), emit


@intrinsic
def through_relu(typing: Any, d_output: Any, output: Any, most: Any) -> Any:
    """Return the derivative by a `clipped_relu`'s input: that by its output, unless clipped."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        d_output, output, most = values
        above_zero = builder.fcmp_ordered(">", output, _VECTOR(None))
        below_most = builder.fcmp_ordered("<", output, _broadcast(builder, most))
        return builder.select(builder.and_(above_zero, below_most), d_output, _VECTOR(None))

    return _ROW(_ROW, _ROW, types.float32), emit


@intrinsic
def add_up(typing: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        name = f"llvm.vector.reduce.fadd.v{ROW_SIZE}f32"
        total = emit_call(builder, name, _FLOAT, _FLOAT(0), values[0])
        total.fastmath.add("fast")  # So that they may be added in any order.
        return total

    return types.float32(_ROW), emit
