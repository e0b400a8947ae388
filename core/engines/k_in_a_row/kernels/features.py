"""A row of the network as one SIMD vector, and the operations on such rows."""

from typing import Annotated, Any

from llvmlite import ir

from core.engines.compiler.intrinsics import WORD, Builder, intrinsic
from core.engines.compiler.kernel import Shorts, emit_call, numba_type
from core.engines.compiler.vectors import Vector
from core.engines.k_in_a_row.kernels.constants import LAYER_SIZE

Features = Annotated[Any, Vector(LAYER_SIZE, 16)]


def _row_address(builder: Builder, rows: Any, row: Any) -> Any:
    return builder.gep(builder.bitcast(rows, numba_type(Features).llvm.as_pointer()), [row])


@intrinsic
def read_row(builder: Builder, rows: Shorts, row: int) -> Features:
    return builder.load(_row_address(builder, rows, row), align=2)


@intrinsic
def write_row(builder: Builder, rows: Shorts, row: int, features: Features) -> None:
    builder.store(features, _row_address(builder, rows, row), align=2)


@intrinsic
def relu(builder: Builder, features: Features) -> Features:
    """Replace each negative number by zero."""
    zeros = features.type(None)
    return emit_call(builder, f"llvm.smax.v{LAYER_SIZE}i16", features.type, features, zeros)


@intrinsic
def dot(builder: Builder, left: Features, right: Features) -> int:
    """Return the dot product, which is summed in 32 bits."""
    wide = ir.VectorType(ir.IntType(32), LAYER_SIZE)
    products = builder.mul(builder.sext(left, wide), builder.sext(right, wide))
    total = emit_call(builder, f"llvm.vector.reduce.add.v{LAYER_SIZE}i32", wide.element, products)
    return builder.sext(total, WORD)
