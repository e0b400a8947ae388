"""Memory that Python and the kernels both use."""

import ctypes
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

CACHE_LINE = 64  # Bytes.
R = TypeVar("R", bound="CStruct")


class CStruct(ctypes.Structure):
    """A C structure, which a kernel gets by reference. See `with_fields`."""


def with_fields(record: type[R]) -> type[R]:
    """Gives it a field for each annotation, and padding to keep threads out of one cache line.

    A field is a 64-bit integer, or the ctypes array that it is `Annotated` with.
    """
    fields = [
        (name, getattr(annotation, "__metadata__", [ctypes.c_int64])[0])
        for name, annotation in record.__annotations__.items()
    ]
    record._fields_ = [*fields, ("_padding", ctypes.c_int8 * (2 * CACHE_LINE))]
    return record


def aligned_zeros(length: int, kind: DTypeLike) -> NDArray[Any]:
    """Zeros that begin on a cache line."""
    size = length * np.dtype(kind).itemsize
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + size].view(kind)


def to_signed(bits: int) -> int:
    """Kernels have one kind of integer, since Numba turns a mix of two into floats."""
    return ctypes.c_int64(bits).value


def to_unsigned(bits: int) -> int:
    return ctypes.c_uint64(bits).value
