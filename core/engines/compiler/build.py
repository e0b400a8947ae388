"""The process that compiles. It writes an object file to its output, or ends with its input."""

import importlib
import os
import re
import sys
import threading

import llvmlite.binding as llvm
import numba

from core.engines.compiler.cache import target_machine
from core.engines.compiler.kernel import KERNELS, Kernel

#: What LLVM itself may call. Anything else is Numba's runtime, which will not be there.
_OUTSIDE = ("llvm.", "memcpy", "memset")


def build(package: str) -> bytes:
    importlib.import_module(f"{package}.entries")
    for kernel in KERNELS:
        llvm.add_symbol(kernel.symbol, 1)  # Numba links each for itself too, and never runs it.
    program = _translated(KERNELS[0])
    for kernel in KERNELS[1:]:
        program.link_in(_translated(kernel))
    _hide_all_but_the_entries(program)
    machine = target_machine()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    for _ in range(2):  # Only the first finds out that no kernel raises, and drops the checks.
        passes.getModulePassManager().run(program, passes)
    missing = [it.name for it in program.functions if it.is_declaration]
    if missing := [name for name in missing if not name.startswith(_OUTSIDE)]:
        raise RuntimeError(f"a kernel allocates or may raise, and so needs {', '.join(missing)}")
    return bytes(machine.emit_object(program))


def _translated(kernel: Kernel) -> llvm.ModuleRef:
    compiled = numba.cfunc(kernel.signature, error_model="numpy", _nrt=False)(kernel.function)
    # Numba makes two functions: the body, and round it one that can be called as in C.
    text = re.sub(rf"(?m)^declare .*@{kernel.symbol}\(.*$", "", compiled.inspect_llvm())
    text = text.replace("= { noinline }", "= { alwaysinline }")  # The outer one's call.
    return llvm.parse_assembly(text.replace(compiled.native_name, kernel.symbol))


def _hide_all_but_the_entries(program: llvm.ModuleRef) -> None:
    kinds = {kernel.symbol: kernel.kind for kernel in KERNELS}
    for function in program.functions:
        kind = kinds.get(function.name, "alwaysinline")
        if not function.is_declaration and kind != "entry":
            function.linkage = llvm.Linkage.internal
            function.add_function_attribute(kind)
    for variable in program.global_variables:
        if not variable.is_declaration:
            variable.linkage = llvm.Linkage.internal


def _end_with_the_input() -> None:
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_the_input, daemon=True).start()
    sys.stdout.buffer.write(build(sys.argv[1]))
