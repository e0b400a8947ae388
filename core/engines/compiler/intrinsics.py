"""Processor instructions and pointer operations that Python has no syntax for."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils

from core.engines.compiler.kernel import Shorts, Words, define_builtin, emit_call, signature_of

P = ParamSpec("P")
R = TypeVar("R")
Builder = Any
WORD = ir.IntType(64)
_STACK_WORDS = 64


def intrinsic(emit: Callable[Concatenate[Builder, P], R]) -> Callable[P, R]:
    """Turn a function that emits LLVM instructions into one that kernels can call.

    `emit` gets an LLVM builder and LLVM values. Kernels call the result without the builder.
    """
    signature = signature_of(emit, skip=1)

    def lower(context: Any, builder: Builder, values: Any) -> Any:
        result = cast(Any, emit)(builder, *values)
        return context.get_dummy_value() if signature.return_type is types.void else result

    return cast(Callable[P, R], define_builtin(emit.__name__, signature, lower))


@intrinsic
def popcount(builder: Builder, bits: int) -> int:
    """Return the number of bits that are set."""
    return builder.ctpop(bits)


@intrinsic
def trailing_zeros(builder: Builder, bits: int) -> int:
    """Return the index of the lowest bit that is set. There must be one."""
    return builder.cttz(bits, cgutils.true_bit)


@intrinsic
def shift_right_logical(builder: Builder, bits: int, places: int) -> int:
    """Shift zeros in at the top, where `>>` copies the sign."""
    return builder.lshr(bits, places)


@intrinsic
def select(builder: Builder, condition: bool, if_true: int, if_false: int) -> int:
    """Return one of two values without a branch, for a condition that cannot be predicted."""
    choice = builder.select(condition, if_true, if_false)
    choice.set_metadata("unpredictable", builder.module.add_metadata([]))
    return choice


@intrinsic
def mul_fold(builder: Builder, bits: int, factor: int) -> int:
    """Return the xor of the two halves of the 128-bit product, which mixes bits for a hash."""
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(bits, wide), builder.zext(factor, wide))
    return builder.trunc(builder.xor(product, builder.lshr(product, wide(64))), WORD)


@intrinsic
def words_at(builder: Builder, address: int) -> Words:
    """Cast an address to a pointer to 64-bit integers."""
    return builder.inttoptr(address, WORD.as_pointer())


@intrinsic
def shorts_at(builder: Builder, address: int) -> Shorts:
    """Cast an address to a pointer to 16-bit integers."""
    return builder.inttoptr(address, ir.IntType(16).as_pointer())


@intrinsic
def pointer_add(builder: Builder, words: Words, offset: int) -> Words:
    """Return a pointer to `words[offset]`."""
    return builder.gep(words, [offset])


@intrinsic
def stack_words(builder: Builder) -> Words:
    """Return 64 words on the caller's stack. They are not cleared."""
    with builder.goto_entry_block():
        return builder.alloca(WORD, _STACK_WORDS)


@intrinsic
def atomic_load(builder: Builder, words: Words, index: int) -> int:
    """Read a word that another thread may be writing."""
    return builder.load_atomic(builder.gep(words, [index]), "monotonic", 8)


@intrinsic
def atomic_store(builder: Builder, words: Words, index: int, value: int) -> None:
    """Write a word that another thread may be reading."""
    builder.store_atomic(value, builder.gep(words, [index]), "monotonic", 8)


@intrinsic
def prefetch(builder: Builder, words: Words) -> None:
    """Begin to fetch memory that will soon be read."""
    for_reading, keep_close, is_data = (ir.IntType(32)(flag) for flag in (0, 3, 1))
    emit_call(builder, "llvm.prefetch.p0", ir.VoidType(), words, for_reading, keep_close, is_data)
