"""Look-up tables that are worked out in Python and compiled into the machine code."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numpy.typing import NDArray

from core.engines.compiler.cdata import CACHE_LINE
from core.engines.compiler.intrinsics import WORD, Builder, intrinsic
from core.engines.compiler.kernel import numba_type

T = TypeVar("T")


def constant_table(name: str, rows: NDArray[Any], row_type: type[T]) -> Callable[[int], T]:
    """Return a function for kernels that gives the row at an index, as a vector or an integer.

    `name` is the table's symbol, and must be the only one of its kind in an engine.
    """
    content = bytearray(np.ascontiguousarray(rows).tobytes())
    llvm_type = ir.IntType(8 * rows.itemsize) if row_type is int else numba_type(row_type).llvm

    def look_up(builder: Builder, index: int) -> Any:
        table = builder.module.globals.get(name)
        if table is None:
            table = _define_constant(builder.module, name, content)
        address = builder.gep(table, [WORD(0), builder.mul(index, WORD(rows[0].nbytes))])
        row = builder.load(builder.bitcast(address, llvm_type.as_pointer()), align=rows.itemsize)
        return builder.sext(row, WORD) if row_type is int else row

    look_up.__annotations__["return"] = row_type
    return intrinsic(look_up)


def _define_constant(module: Any, name: str, content: bytearray) -> Any:
    constant = ir.GlobalVariable(module, ir.ArrayType(ir.IntType(8), len(content)), name)
    constant.initializer = constant.value_type(content)
    constant.global_constant = True
    constant.linkage = "linkonce_odr"  # Each kernel that uses it has a copy, and linking keeps one.
    constant.align = CACHE_LINE
    return constant
