"""Numba's type for a pointer to a `CStruct`. An array or a structure in it reads as a pointer."""

import ctypes
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import models, register_model


class StructPointer(types.Type):
    def __init__(self, struct: type[ctypes.Structure]) -> None:
        super().__init__(f"{struct.__module__}.{struct.__name__}")
        self.struct = struct

    def field_type(self, name: str) -> Any:
        ctype: Any = next(field[1] for field in self.struct._fields_ if field[0] == name)
        if issubclass(ctype, ctypes.Structure):
            return StructPointer(ctype)
        if not issubclass(ctype, ctypes.Array):
            return types.int64
        element_bytes = ctypes.sizeof(ctype) // len(ctype())
        return types.CPointer(types.Integer.from_bitwidth(8 * element_bytes))


register_model(StructPointer)(models.OpaqueModel)


@infer_getattr
class _FieldTypes(AttributeTemplate):
    key = StructPointer

    def generic_resolve(self, pointer: StructPointer, name: str) -> Any:
        return pointer.field_type(name)


def _field_address(context: Any, builder: Any, pointer: StructPointer, base: Any, name: str) -> Any:
    field_type, offset = pointer.field_type(name), getattr(pointer.struct, name).offset
    address_type = types.CPointer(field_type) if field_type == types.int64 else field_type
    address = builder.gep(base, [ir.IntType(64)(offset)], inbounds=True)
    return builder.bitcast(address, context.get_value_type(address_type))


@lower_getattr_generic(StructPointer)
def _read_field(context: Any, builder: Any, pointer: StructPointer, base: Any, name: str) -> Any:
    address = _field_address(context, builder, pointer, base, name)
    return builder.load(address) if pointer.field_type(name) == types.int64 else address


@lower_setattr_generic(StructPointer)
def _write_field(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    (pointer, value_type), (base, value) = signature.args, values
    word = context.cast(builder, value, value_type, types.int64)
    builder.store(word, _field_address(context, builder, pointer, base, name))
