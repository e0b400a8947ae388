"""Teaching Numba to use a `CStruct` as C would. An array in it is a pointer to its first item."""

import ctypes
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import models, register_model


class StructPointer(types.Type):
    def __init__(self, record: type[ctypes.Structure]) -> None:
        super().__init__(f"{record.__module__}.{record.__name__}")
        self.record = record

    def field_type(self, name: str) -> Any:
        kind: Any = next(field[1] for field in self.record._fields_ if field[0] == name)
        if not issubclass(kind, ctypes.Array):
            return types.int64
        return types.CPointer(types.Integer.from_bitwidth(ctypes.sizeof(kind) // len(kind()) * 8))


register_model(StructPointer)(models.OpaqueModel)


@infer_getattr
class _Fields(AttributeTemplate):
    key = StructPointer

    def generic_resolve(self, reference: StructPointer, name: str) -> Any:
        return reference.field_type(name)


def _address(context: Any, builder: Any, reference: StructPointer, value: Any, name: str) -> Any:
    kind, offset = reference.field_type(name), getattr(reference.record, name).offset
    pointer = kind if isinstance(kind, types.CPointer) else types.CPointer(kind)
    address = builder.gep(value, [ir.IntType(64)(offset)], inbounds=True)
    return builder.bitcast(address, context.get_value_type(pointer))


@lower_getattr_generic(StructPointer)
def _read(context: Any, builder: Any, reference: StructPointer, value: Any, name: str) -> Any:
    address = _address(context, builder, reference, value, name)
    return builder.load(address) if reference.field_type(name) == types.int64 else address


@lower_setattr_generic(StructPointer)
def _write(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    value = context.cast(builder, values[1], signature.args[1], types.int64)
    builder.store(value, _address(context, builder, signature.args[0], values[0], name))
