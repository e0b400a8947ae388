"""Marking functions for compilation. Their annotations are their signatures.

Each is compiled on its own and calls the others by name, as in C. So kernels may call each other
in circles, none is compiled twice, and `build` can optimise them as one program.
Numba cannot type `:=`, so kernels do without it.
"""

import ctypes
import inspect
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, TypeVar, cast, get_args, get_origin

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_builtin
from numba.core.typing.templates import ConcreteTemplate, infer_global

from core.engines.compiler.cache import processor
from core.engines.compiler.struct_pointer import StructPointer

F = TypeVar("F", bound=Callable[..., Any])

#: Pointers, which are indexed as lists are, without any check.
Words = Annotated[list[int], types.CPointer(types.int64)]
Shorts = Annotated[list[int], types.CPointer(types.int16)]
Bytes = Annotated[list[int], types.CPointer(types.int8)]

CPU_FEATURES = frozenset(it[1:] for it in processor().features.split(",") if it.startswith("+"))


class Kernel(NamedTuple):
    symbol: str
    function: Callable[..., Any]
    signature: Any
    #: `alwaysinline`, `noinline`, or `entry` for one that Python calls.
    kind: str


KERNELS: list[Kernel] = []


def numba_type(annotation: Any) -> Any:
    if get_origin(annotation) is Annotated:
        return annotation.__metadata__[0]
    if get_origin(annotation) is tuple:
        return types.Tuple([numba_type(part) for part in get_args(annotation)])
    if inspect.isclass(annotation) and issubclass(annotation, ctypes.Structure):
        return StructPointer(annotation)
    return {int: types.int64, bool: types.boolean, None: types.void}[annotation]


def signature_of(function: Callable[..., Any], skipped: int = 0) -> Any:
    *arguments, result = list(function.__annotations__.values())[skipped:]
    return numba_type(result)(*map(numba_type, arguments))


def define_builtin(name: str, signature: Any, lower: Callable[[Any, Any, Any], Any]) -> Any:
    """Something for kernels to call. `lower` gets Numba's context, a builder and the arguments."""

    def function() -> None:
        raise TypeError(f"{name} is for kernels only")

    typing = type(name, (ConcreteTemplate,), {"key": function, "cases": [signature]})
    infer_global(function, types.Function(typing))
    lower_builtin(function, *signature.args)(
        lambda context, builder, _, values: lower(context, builder, values)
    )
    return function


def emit_call(builder: Any, symbol: str, result: Any, *values: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, symbol), values)


def _marking(kind: str) -> Callable[[F], F]:
    def mark(function: F) -> F:
        module = function.__module__.rpartition(".")[2]
        symbol = function.__name__ if kind == "entry" else f"{module}_{function.__name__}"
        signature = signature_of(function)
        KERNELS.append(Kernel(symbol, function, signature, kind))

        def lower(context: Any, builder: Any, values: Any) -> Any:
            return emit_call(
                builder, symbol, context.get_value_type(signature.return_type), *values
            )

        return cast(F, define_builtin(symbol, signature, lower))

    return mark


inline, kernel, entry = _marking("alwaysinline"), _marking("noinline"), _marking("entry")
