"""Counting a callback's parameters quickly.

Textual asks `inspect.signature` anew for each `partial` that it calls, which is twice for a timer.

Private to Textual: `_callback` and its `_count_parameters`.
"""

import inspect
from collections.abc import Callable
from types import FunctionType, MethodType

from textual import _callback


def count_parameters_quickly() -> None:
    """Have Textual use `count_parameters`."""
    _callback._count_parameters = count_parameters


def count_parameters(func: Callable[..., object]) -> int:
    """Return as many parameters as `inspect.signature` finds."""
    is_bound = isinstance(func, MethodType)
    function = func.__func__ if isinstance(func, MethodType) else func
    is_plain = isinstance(function, FunctionType) and not hasattr(function, "__wrapped__")
    if not (is_plain and function.__code__.co_argcount):
        return len(inspect.signature(func).parameters)
    code = function.__code__
    starred = (code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)).bit_count()
    count = code.co_argcount + code.co_kwonlyargcount + starred
    return count - 1 if is_bound else count
