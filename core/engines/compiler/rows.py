"""A row of a network as one SIMD vector, and the operations on such rows.

They are written in LLVM's portable instructions, so every processor gives the same results.
"""

from typing import Annotated, Any

from llvmlite import ir

from core.engines.compiler.constants import ROW_SIZE, WEIGHT_BITS
from core.engines.compiler.intrinsics import WORD, Builder, intrinsic
from core.engines.compiler.kernel import Shorts, emit_call, inline, numba_type
from core.engines.compiler.vectors import Vector, emit_broadcast

#: So many numbers of 16 bits, and half as many sums of 32 bits.
Row = Annotated[Any, Vector(ROW_SIZE, 16)]
Sums = Annotated[Any, Vector(ROW_SIZE // 2, 32)]

_INT = ir.IntType(32)
_ROW, _SUMS, _WIDE_ROW = numba_type(Row).llvm, numba_type(Sums).llvm, ir.VectorType(_INT, ROW_SIZE)
_SHORT_MAX = 2**15 - 1


def _row_address(builder: Builder, rows: Any, index: Any) -> Any:
    return builder.gep(builder.bitcast(rows, _ROW.as_pointer()), [index])


def _lanes(builder: Builder, first: Any, second: Any, indices: range) -> Any:
    """Return these lanes of two vectors, which are numbered through both."""
    return builder.shuffle_vector(first, second, ir.VectorType(_INT, len(indices))(list(indices)))


def _clamp(builder: Builder, vector: Any, least: int, most: Any) -> Any:
    suffix = f"v{vector.type.count}{vector.type.element}"
    raised = emit_call(builder, f"llvm.smax.{suffix}", vector.type, vector, vector.type(least))
    return emit_call(builder, f"llvm.smin.{suffix}", vector.type, raised, most)


@intrinsic
def read_row(builder: Builder, rows: Shorts, index: int) -> Row:
    return builder.load(_row_address(builder, rows, index), align=2)


@intrinsic
def write_row(builder: Builder, rows: Shorts, index: int, row: Row) -> None:
    builder.store(row, _row_address(builder, rows, index), align=2)


@intrinsic
def zero_row(builder: Builder) -> Row:
    return _ROW(None)


@intrinsic
def zero_sums(builder: Builder) -> Sums:
    return _SUMS(None)


@intrinsic
def clipped_relu(builder: Builder, row: Row, most: int) -> Row:
    """Bring each number into the range from zero to `most`."""
    return _clamp(builder, row, 0, emit_broadcast(builder, most, _ROW))


@intrinsic
def saturating_add(builder: Builder, left: Row, right: Row) -> Row:
    """Add lane by lane. A sum that does not fit is the nearest number that does."""
    return emit_call(builder, f"llvm.sadd.sat.v{ROW_SIZE}i16", _ROW, left, right)


@intrinsic
def multiply_high(builder: Builder, left: Row, right: Row) -> Row:
    """Multiply lane by lane, and keep the upper 16 bits of each product."""
    products = builder.mul(builder.sext(left, _WIDE_ROW), builder.sext(right, _WIDE_ROW))
    return builder.trunc(builder.lshr(products, _WIDE_ROW(16)), _ROW)


@intrinsic
def multiply_pairs(builder: Builder, left: Row, right: Row) -> Sums:
    """Multiply lane by lane, and add each two neighbouring products."""
    products = builder.mul(builder.sext(left, _WIDE_ROW), builder.sext(right, _WIDE_ROW))
    even = _lanes(builder, products, products, range(0, ROW_SIZE, 2))
    odd = _lanes(builder, products, products, range(1, ROW_SIZE, 2))
    return builder.add(even, odd)


@intrinsic
def repeat_pair(builder: Builder, numbers: Shorts, pair: int) -> Row:
    """Return a row that repeats `numbers[2 * pair]` and the number after it."""
    both = builder.load(builder.gep(builder.bitcast(numbers, _INT.as_pointer()), [pair]), align=2)
    return builder.bitcast(emit_broadcast(builder, builder.sext(both, WORD), _SUMS), _ROW)


@intrinsic
def rescale(builder: Builder, first_half: Sums, second_half: Sums) -> Row:
    """Make a row of sums of products with weights, by dropping the weights' `WEIGHT_BITS`."""
    sums = _lanes(builder, first_half, second_half, range(ROW_SIZE))
    scaled = builder.ashr(sums, _WIDE_ROW(WEIGHT_BITS))
    return builder.trunc(_clamp(builder, scaled, -_SHORT_MAX - 1, _WIDE_ROW(_SHORT_MAX)), _ROW)


@intrinsic
def add_up(builder: Builder, sums: Sums) -> int:
    total = emit_call(builder, f"llvm.vector.reduce.add.v{_SUMS.count}i32", _INT, sums)
    return builder.sext(total, WORD)


@inline
def apply_layer(weights: Shorts, first_row: int, inputs: Shorts, input_count: int) -> Row:
    """Return a layer's outputs. It has a row of weights for each input, and then one of biases.

    Inputs are taken two at a time, so their two rows of weights are stored interleaved.
    """
    first_half, second_half = zero_sums(), zero_sums()
    for pair in range(input_count // 2):
        both = repeat_pair(inputs, pair)
        first_half += multiply_pairs(both, read_row(weights, first_row + 2 * pair))
        second_half += multiply_pairs(both, read_row(weights, first_row + 2 * pair + 1))
    biases = read_row(weights, first_row + input_count)
    return saturating_add(rescale(first_half, second_half), biases)
