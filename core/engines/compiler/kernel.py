"""The decorators that mark a function for compilation. Its annotations are its signature.

Each kernel is compiled on its own and calls the others by name, as in C. So kernels may be mutually
recursive, none is compiled twice, and `build` can optimise them as one program.
"""

import ctypes
import inspect
from collections.abc import Callable
from enum import Enum
from typing import Annotated, Any, NamedTuple, TypeVar, cast, get_args, get_origin

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_builtin
from numba.core.typing.templates import ConcreteTemplate, infer_global

from core.engines.compiler.struct_pointer import StructPointer

F = TypeVar("F", bound=Callable[..., Any])

#: Pointers to integers of 64, 32, 16 and 8 bits. They are indexed as lists are, with no check.
Words = Annotated[list[int], types.CPointer(types.int64)]
Ints = Annotated[list[int], types.CPointer(types.int32)]
Shorts = Annotated[list[int], types.CPointer(types.int16)]
Bytes = Annotated[list[int], types.CPointer(types.int8)]


class KernelKind(Enum):
    """How a kernel is called. The first two values are LLVM's function attributes."""

    INLINE = "alwaysinline"
    FUNCTION = "noinline"
    ENTRY = "entry"


class Kernel(NamedTuple):
    symbol: str
    function: Callable[..., Any]
    signature: Any
    kind: KernelKind


#: Every kernel that has been imported.
KERNELS: list[Kernel] = []


def inline(function: F) -> F:
    """Mark a kernel that is copied into each of its callers, so that a call costs nothing."""
    return _register(function, KernelKind.INLINE)


def kernel(function: F) -> F:
    """Mark a kernel that stays a function of its own, and so may be recursive."""
    return _register(function, KernelKind.FUNCTION)


def entry(function: F) -> F:
    """Mark a kernel that Python calls, through `CompiledModule.entry`."""
    return _register(function, KernelKind.ENTRY)


def _register(function: F, kind: KernelKind) -> F:
    """Add a function to `KERNELS`, and return the stub through which other kernels call it."""
    module = function.__module__.rpartition(".")[2]
    symbol = function.__name__ if kind is KernelKind.ENTRY else f"{module}_{function.__name__}"
    signature = signature_of(function)
    KERNELS.append(Kernel(symbol, function, signature, kind))

    def lower(context: Any, builder: Any, values: Any) -> Any:
        return emit_call(builder, symbol, context.get_value_type(signature.return_type), *values)

    return cast(F, define_builtin(symbol, signature, lower))


def numba_type(annotation: Any) -> Any:
    if get_origin(annotation) is Annotated:
        return annotation.__metadata__[0]
    if get_origin(annotation) is tuple:
        return types.Tuple([numba_type(part) for part in get_args(annotation)])
    if inspect.isclass(annotation) and issubclass(annotation, ctypes.Structure):
        return StructPointer(annotation)
    return {int: types.int64, bool: types.boolean, None: types.void}[annotation]


def signature_of(function: Callable[..., Any], skip: int = 0) -> Any:
    """Return Numba's signature for an annotated function, without its first `skip` arguments."""
    *arguments, result = list(function.__annotations__.values())[skip:]
    return numba_type(result)(*map(numba_type, arguments))


def define_builtin(name: str, signature: Any, lower: Callable[[Any, Any, Any], Any]) -> Any:
    """Return a function that only kernels can call.

    `lower` emits the code of each call. It gets Numba's context, an LLVM builder and the arguments.
    """

    def stub() -> None:
        raise TypeError(f"{name} is for kernels only")

    template = type(name, (ConcreteTemplate,), {"key": stub, "cases": [signature]})
    infer_global(stub, types.Function(template))
    lower_builtin(stub, *signature.args)(
        lambda context, builder, _, values: lower(context, builder, values)
    )
    return stub


def emit_call(builder: Any, symbol: str, result_type: Any, *values: Any) -> Any:
    """Emit a call of the function with this symbol, and declare it if that is still needed."""
    function_type = ir.FunctionType(result_type, [value.type for value in values])
    function = cgutils.get_or_insert_function(builder.module, function_type, symbol)
    return builder.call(function, values)
