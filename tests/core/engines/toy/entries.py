"""An engine that compiles in a moment."""

from core.engines.compiler.kernel import entry


@entry
def double(number: int) -> int:
    return 2 * number
