"""Packing the function objects that every guest calls, as `hot_code` packs their code.

A call writes to the function's count of references. An import makes a module's functions one after
another, whether or not they are ever called, so the hot ones are made again side by side.
"""

import gc
from types import FunctionType, ModuleType

from tui.host.fork_server.hot_code import HotCode

_COPIED = ("__name__", "__qualname__", "__module__", "__doc__", "__kwdefaults__")
#: Freeing these would leave gaps, over which later objects would be spread.
_originals: list[FunctionType] = []


def pack_functions(hot: HotCode) -> None:
    """Put a copy, without annotations, in the place of each hot function, method and getter."""
    everything = gc.get_objects()
    functions = (each for each in everything if type(each) is FunctionType)
    _originals.extend(function for function in functions if _is_hot(function, hot))
    copies = {id(function): _copy(function) for function in _originals}
    for owner in everything:
        if issubclass(type(owner), ModuleType | type):
            for name, value in list(vars(owner).items()):
                if id(value) in copies:
                    setattr(owner, name, copies[id(value)])
        elif type(owner) is property and id(owner.fget) in copies:
            property.__init__(owner, copies[id(owner.fget)], owner.fset, owner.fdel, owner.__doc__)


def _is_hot(function: FunctionType, hot: HotCode) -> bool:
    return function.__code__.co_qualname in hot.get(function.__globals__.get("__name__", ""), ())


def _copy(function: FunctionType) -> FunctionType:
    code, defaults, closure = function.__code__, function.__defaults__, function.__closure__
    copy = FunctionType(code, function.__globals__, None, defaults, closure)
    for name in _COPIED:
        setattr(copy, name, getattr(function, name))
    if vars(function):  # As a decorator leaves it.
        copy.__dict__ = vars(function)
    return copy
