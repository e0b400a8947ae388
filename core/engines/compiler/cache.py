"""Compiling a package of kernels, and keeping its machine code in the user's cache folder.

Numba's own cache watches only a function's own file, and crashes on a damaged one. Here the whole
program is one object file, named after all that went into it and headed by its checksum. Loading
it needs no Numba, which saves half a second and 100 MB.
"""

import functools
import hashlib
import os
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import llvmlite
import llvmlite.binding as llvm

from core.engines.compiler.module import CompiledModule
from core.engines.compiler.target import processor
from core.errors import StonehallError
from core.files.atomic import delete, make_folder, write_atomically
from core.files.folders import cache_folder
from core.files.processes import command_for
from core.files.temporary import delete_abandoned

_VERSIONS_KEPT = 6
_CHECK_SECONDS = 0.2
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_SOURCE_ROOT = Path(__file__).parents[3]


class CompilingFailed(StonehallError):
    pass


def load_cached(package: str) -> CompiledModule | None:
    """Return the package's machine code, or None if its file is missing, stale or damaged."""
    delete_abandoned(cache_folder())
    with suppress(OSError):
        content = cache_path(package).read_bytes()
        checksum, code = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
        if checksum == hashlib.sha256(code).digest():
            return CompiledModule(code)
    return None


def can_write_cache() -> bool:
    try:
        make_folder(cache_folder())
        tempfile.TemporaryFile(dir=cache_folder()).close()
    except OSError:
        return False
    return True


def compile_and_cache(
    package: str, check_stop: Callable[[], None] = lambda: None, progress_file: Path | None = None
) -> CompiledModule:
    """Compile the package, and store the result if the cache can be written.

    Two processes may do this at once: each writes the same file, and does so atomically.
    `check_stop` is called now and then, and raises to end the compile. The compiler keeps its
    processor time in `progress_file`.
    """
    code, path = _compile(package, check_stop, progress_file), cache_path(package)
    with suppress(OSError):
        make_folder(path.parent)
        write_atomically(path, hashlib.sha256(code).digest() + code)
        versions = sorted(path.parent.glob(f"{package}-*"), key=lambda file: file.stat().st_mtime)
        for old in versions[:-_VERSIONS_KEPT]:
            delete(old)
    return CompiledModule(code)


def _compile(package: str, check_stop: Callable[[], None], progress_file: Path | None) -> bytes:
    """Return the package's object code, from a child process that takes Numba's memory with it."""
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")
    }
    environment["NUMBA_OPT"] = "0"  # The program is optimised once it is whole.
    command = [*command_for("core.engines.compiler"), package, str(progress_file or "")]
    # Nothing is written to this pipe. The child exits when it closes, as it does if we are killed.
    reader, writer = os.pipe()
    try:
        child = subprocess.Popen(
            command, stdin=reader, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=environment
        )
        code, error_output = _output_of(child, check_stop)
    finally:
        os.close(reader)
        os.close(writer)
    if child.returncode:
        errors = error_output.decode(errors="replace").strip().splitlines()
        reason = errors[-1] if errors else f"its process ended with status {child.returncode}"
        error = CompilingFailed(f"the engine could not be compiled: {reason}")
        error.add_note("\n".join(errors))
        raise error
    return code


def _output_of(
    child: subprocess.Popen[bytes], check_stop: Callable[[], None]
) -> tuple[bytes, bytes]:
    """Wait for a child's standard output and error. It is killed if `check_stop` raises."""
    with child:
        try:
            while True:
                with suppress(subprocess.TimeoutExpired):
                    return child.communicate(timeout=_CHECK_SECONDS)
                check_stop()
        finally:
            child.kill()


def cache_path(package: str) -> Path:
    """Return the file for the package's machine code, from these sources for this processor."""
    inputs = [_sources(package), *processor(), llvm.get_process_triple(), llvmlite.__version__]
    return cache_folder() / f"{package}-{hashlib.sha256(repr(inputs).encode()).hexdigest()[:24]}"


@functools.cache
def _sources(package: str) -> bytes:
    """Return the source of the package and of the compiler. Kernels may import from no other."""
    folders = (Path(__file__).parent, _SOURCE_ROOT.joinpath(*package.split(".")))
    return b"".join(path.read_bytes() for folder in folders for path in sorted(folder.glob("*.py")))
