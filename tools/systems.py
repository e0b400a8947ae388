"""Build the wheel, and do the main jobs with it as on other systems, on an x86-64 Linux machine.

It needs micromamba, and Debian's wine, wine64, qemu-user, libc6-arm64-cross and
libstdc++6-arm64-cross. docs/systems.md has the details.
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from tools.main_jobs import search_signature

CHECKOUT = Path(__file__).resolve().parent.parent
FOREIGN_PYTHON = "3.12"
ARM_PLATFORMS = ("manylinux_2_28_aarch64", "manylinux_2_27_aarch64", "manylinux2014_aarch64")


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)


def create_python(folder: Path, *arguments: str) -> None:
    """Put a Python from conda-forge in the folder, unless an earlier run has."""
    if not folder.exists():
        run("micromamba", "create", "-y", "-q", "-p", folder, "-c", "conda-forge", *arguments)


def install_for(platforms: Sequence[str], target: Path, *packages: str | Path) -> None:
    """Install another platform's wheels. pip still evaluates markers for this one."""
    options = ["-qq", "--upgrade", "--only-binary=:all:", "--python-version", FOREIGN_PYTHON]
    options += [f"--platform={platform}" for platform in platforms]
    run(sys.executable, "-m", "pip", "install", *options, "--target", target, *packages)


def wine(folder: Path, wheel: Path) -> list[str | Path]:
    """Set up Windows' Python under Wine, and return the command that starts it."""
    python = folder / "python"
    create_python(python, "--platform=win-64", f"python={FOREIGN_PYTHON}")
    install_for(["win_amd64"], python / "Lib/site-packages", wheel, "colorama")
    (python / "DLLs/_wmi.pyd").unlink(missing_ok=True)  # Wine 8 lacks a function that it calls.
    overrides = "mscoree,mshtml=;ucrtbase=n,b;winedbg.exe=d"
    settings = [
        f"WINEPREFIX={folder / 'prefix'}",
        "WINEDEBUG=-all",
        f"WINEDLLOVERRIDES={overrides}",
    ]
    run("env", *settings, "wine", "wineboot", "-i")
    run("env", *settings, "wine", "winecfg", "-v", "win10")
    return ["env", *settings, "wine", python / "python.exe"]


def arm(folder: Path, wheel: Path) -> list[str | Path]:
    """Set up Python for 64-bit Arm under QEMU, and return the command that starts it."""
    python = folder / "python"
    create_python(python, "--platform=linux-aarch64", f"python={FOREIGN_PYTHON}")
    install_for(ARM_PLATFORMS, python / f"lib/python{FOREIGN_PYTHON}/site-packages", wheel)
    # Python takes this script for its own executable, so its subprocesses are emulated too.
    script, program = python / "bin/emulated", python / f"bin/python{FOREIGN_PYTHON}"
    emulator = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", "-0", str(script), str(program)]
    script.write_text(f'#!/bin/sh\nexec {shlex.join(emulator)} "$@"\n')
    script.chmod(0o755)
    return [script]


def newest(folder: Path, wheel: Path) -> list[str | Path]:
    """Set up the newest Python that conda-forge has, and return the command that starts it."""
    create_python(folder / "python", "python", "pip")
    python = folder / "python/bin/python"
    run(python, "-m", "pip", "uninstall", "--quiet", "--yes", "stonehall")
    run(python, "-m", "pip", "install", "--quiet", "--only-binary=:all:", wheel)
    return [python]


def no_numba(folder: Path, wheel: Path) -> list[str | Path]:
    """Set up this Python without Numba, as on an Intel Mac, and return its command."""
    run(sys.executable, "-m", "venv", "--clear", folder)
    python = folder / "bin/python"
    run(python, "-m", "pip", "install", "--quiet", wheel)
    run(python, "-m", "pip", "uninstall", "--quiet", "--yes", "numba", "llvmlite")
    return [python]


SYSTEMS = {"wine": wine, "arm": arm, "newest": newest, "no-numba": no_numba}
PROGRAMS = {
    "wine": ("micromamba", "wine"),
    "arm": ("micromamba", "qemu-aarch64"),
    "newest": ("micromamba",),
}


def jobs_pass(python: Sequence[str | Path], signature: str) -> bool:
    """Do the main jobs, with only the wheel in reach. Under Wine, every stream must be a pipe."""
    ignored = ("PYTHON", "STONEHALL")
    environment = {key: value for key, value in os.environ.items() if not key.startswith(ignored)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    command = [*python, "-P", CHECKOUT / "tools/main_jobs.py", signature]
    with subprocess.Popen(command, env=environment, text=True, **pipes) as jobs:
        for line in jobs.stdout:
            print(line, end="", flush=True)
    return jobs.returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="*", help=f"of {', '.join(SYSTEMS)} (default: all)")
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="keep the Pythons for next time"
    )
    arguments = parser.parse_args()
    chosen = arguments.systems or list(SYSTEMS)
    for name in chosen:
        if name not in SYSTEMS:
            parser.error(f"there is no system {name}")
        for program in PROGRAMS.get(name, ()):
            if not shutil.which(program):
                parser.error(f"{name} needs {program}, which is not installed")
    failed, signature = [], search_signature()
    with tempfile.TemporaryDirectory() as scratch:
        run(sys.executable, "-m", "build", "--quiet", "--outdir", scratch, CHECKOUT)
        (wheel,) = Path(scratch).glob("*.whl")
        for name in chosen:
            print(f"\n{name}", flush=True)
            folder = (arguments.keep or Path(scratch)).absolute() / name
            if not jobs_pass(SYSTEMS[name](folder, wheel), signature):
                failed.append(name)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
