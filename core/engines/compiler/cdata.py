"""C data that Python and the kernels both use: structures, aligned arrays and 64-bit integers."""

import ctypes
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

CACHE_LINE = 64  # Bytes.
S = TypeVar("S", bound="CStruct")


class CStruct(ctypes.Structure):
    """A C structure, which a kernel gets by reference. Declare one with `with_fields`."""


def with_fields(struct: type[S]) -> type[S]:
    """Give a structure a field for each of its annotations, as `dataclass` does.

    A field is a 64-bit integer, or the ctypes array that it is `Annotated` with. Padding at the
    end keeps the structures of two threads out of one cache line.
    """
    fields = [
        (name, getattr(annotation, "__metadata__", [ctypes.c_int64])[0])
        for name, annotation in struct.__annotations__.items()
    ]
    struct._fields_ = [*fields, ("_padding", ctypes.c_int8 * (2 * CACHE_LINE))]
    return struct


def aligned_zeros(length: int, dtype: DTypeLike) -> NDArray[Any]:
    """Return an array of zeros that begins on a cache line."""
    size = length * np.dtype(dtype).itemsize
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + size].view(dtype)


def to_signed(bits: int) -> int:
    """Return the signed 64-bit integer with these bits.

    Kernels use only signed integers, since Numba turns a mix of signed and unsigned into floats.
    """
    return ctypes.c_int64(bits).value


def to_unsigned(bits: int) -> int:
    return ctypes.c_uint64(bits).value
