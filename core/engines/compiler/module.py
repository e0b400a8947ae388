"""Loading an object file into this process, and calling its functions."""

import ctypes
from collections.abc import Callable

import llvmlite.binding as llvm

from core.engines.compiler.target import target_machine


class CompiledModule:
    """The machine code of one package of kernels."""

    def __init__(self, object_code: bytes) -> None:
        self._loader = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
        self._loader.add_object_file(llvm.ObjectFileRef.from_data(object_code))
        self._loader.finalize_object()

    def entry(self, name: str, argument_count: int) -> Callable[..., int]:
        """Return an `@entry` kernel, which takes and returns 64-bit integers.

        A call releases the GIL, so several threads can search at once.
        """
        address = self._loader.get_function_address(name)
        if not address:
            raise LookupError(name)
        prototype = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * argument_count)
        function = prototype(address)
        vars(function)["module"] = self  # The code lasts only as long as its loader.
        return function
