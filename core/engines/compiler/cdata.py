"""C data that Python and the kernels both use: structures, aligned arrays and 64-bit integers."""

import ctypes
from typing import Annotated, Any, TypeVar, get_origin

import numpy as np
from numpy.typing import DTypeLike, NDArray

CACHE_LINE = 64  # Bytes.
S = TypeVar("S", bound="CStruct")


class CStruct(ctypes.Structure):
    """A C structure, which a kernel gets by reference. Declare one with `with_fields`."""


def with_fields(struct: type[S]) -> type[S]:
    """Give a structure a field for each of its annotations, as `dataclass` does.

    A field is a 64-bit integer, a `NamedTuple` of those, or the ctypes array that it is `Annotated`
    with. Padding at the end keeps the structures of two threads out of one cache line.
    """
    struct._fields_ = [*_fields_of(struct), ("_padding", ctypes.c_int8 * (2 * CACHE_LINE))]
    return struct


def _fields_of(annotated: type) -> list[tuple[str, Any]]:
    return [(name, _ctype_of(each)) for name, each in annotated.__annotations__.items()]


def _ctype_of(annotation: Any) -> Any:
    if annotation is int:
        return ctypes.c_int64
    if get_origin(annotation) is Annotated:
        return annotation.__metadata__[0]
    return type(annotation.__name__, (CStruct,), {"_fields_": _fields_of(annotation)})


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
