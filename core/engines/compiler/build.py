"""Building one optimised object file from a package of kernels."""

import importlib
import re

import llvmlite.binding as llvm
import numba

from core.engines.compiler.kernel import KERNELS, Kernel, KernelKind
from core.engines.compiler.target import target_machine

#: What LLVM itself may call. Anything else is Numba's runtime, which will not be there.
_ALLOWED_EXTERNALS = ("llvm.", "memcpy", "memset")


def build(package: str) -> bytes:
    """Return the object code of all kernels that the package's `entries` module imports."""
    importlib.import_module(f"{package}.entries")
    for kernel in KERNELS:
        llvm.add_symbol(kernel.symbol, 1)  # Numba links each for itself too, and never runs it.
    program = _to_llvm(KERNELS[0])
    for kernel in KERNELS[1:]:
        program.link_in(_to_llvm(kernel))
    _internalise(program)
    machine = target_machine()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    for _ in range(2):  # Only the first finds out that no kernel raises, and drops the checks.
        passes.getModulePassManager().run(program, passes)
    missing = [
        function.name
        for function in program.functions
        if function.is_declaration and not function.name.startswith(_ALLOWED_EXTERNALS)
    ]
    if missing:
        raise RuntimeError(f"a kernel allocates or may raise, and so needs {', '.join(missing)}")
    return bytes(machine.emit_object(program))


def _to_llvm(kernel: Kernel) -> llvm.ModuleRef:
    """Translate one kernel to an LLVM module that defines its symbol."""
    compiled = numba.cfunc(kernel.signature, error_model="numpy", _nrt=False)(kernel.function)
    # Numba makes two functions: the body, and a wrapper that can be called as in C. The wrapper
    # takes the kernel's symbol, which a recursive kernel has already declared.
    text = re.sub(rf"(?m)^declare .*@{kernel.symbol}\(.*$", "", compiled.inspect_llvm())
    text = text.replace("= { noinline }", "= { alwaysinline }")  # The wrapper's call of the body.
    return llvm.parse_assembly(text.replace(compiled.native_name, kernel.symbol))


def _internalise(program: llvm.ModuleRef) -> None:
    """Make all but the entries private, so that LLVM may inline them or change their calls."""
    kinds = {kernel.symbol: kernel.kind for kernel in KERNELS}
    for function in program.functions:
        kind = kinds.get(function.name, KernelKind.INLINE)
        if not function.is_declaration and kind is not KernelKind.ENTRY:
            function.linkage = llvm.Linkage.internal
            function.add_function_attribute(kind.value)
    for variable in program.global_variables:
        if not variable.is_declaration:
            variable.linkage = llvm.Linkage.internal
