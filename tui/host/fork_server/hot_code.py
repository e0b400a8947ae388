"""Packing the code that every guest runs into few pages of memory, as a linker's order file does.

Python writes to a function's code when it runs it, and to a name when it looks it up. So a forked
child copies each page that holds one of those, with all the code on it that never runs.

`hot_code.txt` lists the functions that an ordinary visit runs, and `python -m tools.hot_code`
renews it. If it is out of date, that costs only memory.
"""

import os
import sys
from collections.abc import Iterator, Mapping
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from types import CodeType

#: Without `pathlib`, since what this module imports comes too early to be packed.
HOT_CODE_FILE = os.path.join(os.path.dirname(__file__), "hot_code.txt")  # noqa: PTH118, PTH120
#: For each module's name, the qualified names of functions.
HotCode = Mapping[str, set[str]]
#: Freeing these would leave gaps, over which later objects would be spread.
_kept: list[object] = []


def read_hot_code() -> HotCode:
    """Read the file, in which a line has a module's name and then those of its functions."""
    with open(HOT_CODE_FILE, encoding="utf-8") as file:  # noqa: PTH123
        return {module: set(functions) for module, *functions in map(str.split, file)}


def import_packed(first: str, hot: HotCode) -> None:
    """Import the module `first`, and then those of `hot` that exist, with their code packed.

    Python puts objects of one size side by side in the order of their making. So each step is
    done for all the modules before the next begins.
    """
    specs = [spec for spec in map(source_spec, hot) if spec and spec.name not in sys.modules]
    # As one text, so that the strings which come with this first reading are freed again.
    names = " ".join(
        {
            name
            for spec in specs
            for code in _hot(code_of(spec), hot[spec.name])
            for name in _names_in(code)
        }
    )
    _kept.append(set(map(sys.intern, names.split())))
    modules = {spec.name: code_of(spec) for spec in specs}
    _kept.append(modules)
    copies = {id(code): _copy(code) for name in modules for code in _hot(modules[name], hot[name])}
    for spec in specs:
        spec.loader = _Loader(spec, _with_copies(modules[spec.name], copies))
    finder = _Finder(specs)
    sys.meta_path.insert(0, finder)
    try:
        for name in (first, *modules):
            import_module(name)
    finally:
        sys.meta_path.remove(finder)


def source_spec(name: str) -> ModuleSpec | None:
    """Find a module that has a source file. Unlike `find_spec`, this imports no package."""
    package = name.rpartition(".")[0]
    if package:
        parent = source_spec(package)
        spec = parent and PathFinder.find_spec(name, parent.submodule_search_locations or [])
    else:
        spec = find_spec(name)
    return spec if spec and isinstance(spec.loader, SourceFileLoader) else None


def code_of(spec: ModuleSpec) -> CodeType:
    assert isinstance(spec.loader, SourceFileLoader)
    code = spec.loader.get_code(spec.name)
    assert code
    return code


def _hot(code: CodeType, functions: set[str]) -> Iterator[CodeType]:
    """Yield the code of these functions, wherever it is within `code`."""
    if code.co_qualname in functions:
        yield code
        return
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _hot(constant, functions)


def _names_in(code: CodeType) -> Iterator[str]:
    """Yield the names that a function uses, also as strings or as keyword arguments."""
    yield from code.co_names
    for constant in code.co_consts:
        for value in constant if isinstance(constant, tuple) else (constant,):
            if isinstance(value, CodeType):
                yield from _names_in(value)
            elif isinstance(value, str) and value.isascii() and value.isidentifier():
                yield value


def _copy(code: CodeType) -> CodeType:
    constants = (_copy(each) if isinstance(each, CodeType) else each for each in code.co_consts)
    return code.replace(co_consts=tuple(constants))


def _with_copies(code: CodeType, copies: Mapping[int, CodeType]) -> CodeType:
    """Return code in which the copies, which go by their originals' ids, stand in for those."""
    if id(code) in copies:
        return copies[id(code)]
    if not any(isinstance(each, CodeType) for each in code.co_consts):
        return code
    constants = (
        _with_copies(each, copies) if isinstance(each, CodeType) else each
        for each in code.co_consts
    )
    return code.replace(co_consts=tuple(constants))


class _Loader(SourceFileLoader):
    """Gives a module the code that has been made for it."""

    def __init__(self, spec: ModuleSpec, code: CodeType) -> None:
        super().__init__(spec.name, str(spec.origin))
        self._code = code

    def get_code(self, fullname: str) -> CodeType:
        return self._code


class _Finder:
    def __init__(self, specs: list[ModuleSpec]) -> None:
        self._specs = {spec.name: spec for spec in specs}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return self._specs.get(name)
