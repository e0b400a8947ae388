"""Getting a package of kernels as machine code: from the cache, or else by compiling it.

Numba's own cache watches only a function's own file, and crashes on a damaged one. Here the whole
program is one object file, named after all that went into it and headed by its checksum. Loading
it needs no Numba, which saves half a second and 100 MB.
"""

import ctypes
import hashlib
import os
import subprocess
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import llvmlite
import llvmlite.binding as llvm

from core.errors import StonehallError
from core.files.atomic import make_folder, write_atomically
from core.files.folders import cache_folder
from core.files.processes import command_for

#: With `generic`, only what every processor of this architecture has is used.
PROCESSOR_VARIABLE = "STONEHALL_CPU"
_VERSIONS_KEPT = 6
_ROOT = Path(__file__).parents[3]


class CompilingFailed(StonehallError):
    pass


class Processor(NamedTuple):
    name: str
    features: str


def processor() -> Processor:
    if os.environ.get(PROCESSOR_VARIABLE) != "generic":
        with suppress(RuntimeError):  # LLVM cannot ask every system.
            return Processor(llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten())
    return Processor("generic", "")


def target_machine() -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(
        *processor(), opt=3, reloc="pic", codemodel="small", jit=True
    )


class CompiledModule:
    """Its entries take and give 64-bit integers, and let other threads run meanwhile."""

    def __init__(self, code: bytes) -> None:
        self._loader = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
        self._loader.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._loader.finalize_object()

    def entry(self, name: str, arguments: int) -> Callable[..., int]:
        kind = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * arguments)
        if not (address := self._loader.get_function_address(name)):
            raise LookupError(name)
        function = kind(address)
        vars(function)["library"] = self  # The code lasts only as long as its loader.
        return function


def load_cached(package: str) -> CompiledModule | None:
    with suppress(OSError):
        content = _path(package).read_bytes()
        checksum, code = content[:32], content[32:]
        if checksum == hashlib.sha256(code).digest():
            return CompiledModule(code)
    return None


def compile_and_cache(package: str) -> CompiledModule:
    """Two processes may do this at once: each writes the same file, and does so atomically."""
    code, path = _compile(package), _path(package)
    with suppress(OSError):
        make_folder(path.parent)
        write_atomically(path, hashlib.sha256(code).digest() + code)
        versions = sorted(path.parent.glob(f"{package}-*"), key=lambda it: it.stat().st_mtime)
        for old in versions[:-_VERSIONS_KEPT]:
            old.unlink()
    return CompiledModule(code)


def _compile(package: str) -> bytes:
    """In a process of its own, which takes Numba's memory with it, and ends if this one does."""
    environment = {name: it for name, it in os.environ.items() if not name.startswith("NUMBA_")}
    environment["NUMBA_OPT"] = "0"  # The program is optimised once it is whole.
    reader, lifeline = os.pipe()
    try:
        command = [*command_for("core.engines.compiler.build"), package]
        done = subprocess.run(command, stdin=reader, capture_output=True, env=environment)
    finally:
        os.close(reader)
        os.close(lifeline)
    if done.returncode:
        errors = done.stderr.decode(errors="replace").strip().splitlines()
        reason = errors[-1] if errors else f"its process ended with status {done.returncode}"
        error = CompilingFailed(f"the engine could not be compiled: {reason}")
        error.add_note("\n".join(errors))
        raise error
    return done.stdout


def _path(package: str) -> Path:
    made_of = [_sources(package), *processor(), llvm.get_process_triple(), llvmlite.__version__]
    return cache_folder() / f"{package}-{hashlib.sha256(repr(made_of).encode()).hexdigest()[:24]}"


@cache
def _sources(package: str) -> bytes:
    """So a package of kernels must take nothing from elsewhere but from `machine`."""
    folders = (Path(__file__).parent, _ROOT.joinpath(*package.split(".")))
    return b"".join(path.read_bytes() for folder in folders for path in sorted(folder.glob("*.py")))
