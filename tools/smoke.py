"""Build the wheel from the source archive, install it, and play it far from the checkout.

With --git, the same is done for an install from the repository's last commit.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import venv
from functools import partial
from pathlib import Path

from tools.browser import DESKTOP, OwnServer, Tab, chromium
from tools.build_hook import catalogue_paths, compile_catalogues
from tools.terminal import ENTER, Terminal, control

CHECKOUT = Path(__file__).resolve().parent.parent


def install(folder: Path, from_git: bool) -> str:
    """Install into a new environment in `folder`, and return the path of the command."""
    source = f"git+{CHECKOUT.as_uri()}"
    if not from_git:
        build = [sys.executable, "-m", "build", "--outdir", folder, CHECKOUT]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        source = str(next(folder.glob("*.whl")))
    venv.create(folder / "venv", with_pip=True)
    pip = folder / "venv/bin/pip"
    subprocess.run([pip, "install", "--quiet", "--no-compile", source], check=True)
    return str(folder / "venv/bin/stonehall")


def visit_every_screen(stonehall: str, folder: Path) -> None:
    with Terminal([stonehall], folder / "home", cwd=folder) as terminal:
        terminal.until("You move first")
        terminal.send(f"{ENTER}f5{ENTER}")
        terminal.until(lambda: len(terminal.moves) == 2)
        terminal.send("?")
        terminal.until("╭─ Help")
    with Terminal([stonehall], folder / "home", cwd=folder) as terminal:
        terminal.until("after 2 moves")
        terminal.send(control("q"))
        terminal.until_ended()
        if terminal.child.wait() != 0:
            sys.exit(f"The installed app failed:\n{terminal.text}")


def open_a_lesson_and_a_puzzle(stonehall: str, folder: Path) -> None:
    """Check that the install has their data files, and can store a result."""
    with Terminal([stonehall, "learn"], folder / "pupil", cwd=folder) as terminal:
        terminal.until("Next step")
        terminal.send(ENTER)
        terminal.until("Task 1 of")
    with Terminal([stonehall, "puzzles", "renju"], folder / "pupil", cwd=folder) as terminal:
        terminal.until("Puzzle 1")
        terminal.ask_for_the_answer()
        terminal.until("Your rating")


def speak_chinese(stonehall: str, folder: Path) -> None:
    """Check that the install has the compiled catalogue, and that it is the checkout's own."""
    for path in catalogue_paths(CHECKOUT):
        compiled = path.with_suffix(".mo").relative_to(CHECKOUT)
        (installed,) = folder.glob(f"venv/lib/*/site-packages/{compiled}")
        if installed.read_bytes() != (CHECKOUT / compiled).read_bytes():
            sys.exit(f"The installed {compiled} differs from the checkout's.")
    chinese = {"LANG": "zh_CN.UTF-8"}
    with Terminal([stonehall], folder / "chinese", env=chinese, cwd=folder) as terminal:
        terminal.until(lambda: "黑白棋".encode() in terminal.output)


def open_the_page(stonehall: str, folder: Path) -> None:
    """Check that the install has the page and its files, and can start an app for it."""
    with (
        OwnServer(folder / "home", program=stonehall) as server,
        chromium() as browser,
    ):
        tab = Tab(browser.new_context(**DESKTOP), server.url)
        tab.until("after 2 moves")
        if tab.errors:
            sys.exit(f"The installed page has errors: {tab.errors}")


def ask_the_engines(stonehall: str, folder: Path) -> None:
    """Get a move from each engine, which needs its weights and its kernels' sources."""
    places = {"STONEHALL_HOME": str(folder / "home"), "STONEHALL_CACHE": str(folder / "cache")}
    run = partial(subprocess.check_output, cwd=folder, env=os.environ | places, text=True)
    run([stonehall, "best", "reversi", "--strategy=master", "--time=0.1", "--no-book"])
    if '"book": true' not in run([stonehall, "best", "reversi", "--strategy=master", "--json"]):
        sys.exit("The installed master has no opening book.")
    answer = run([Path(stonehall).with_name("pbrain-stonehall")], input="START 15\nBEGIN\nEND\n")
    if answer.split() != ["OK", "7,7"]:
        sys.exit(f"The installed pbrain-stonehall answered:\n{answer}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--git", action="store_true")
    from_git = parser.parse_args().git
    compile_catalogues(CHECKOUT)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        stonehall = install(folder, from_git)
        visit_every_screen(stonehall, folder)
        open_a_lesson_and_a_puzzle(stonehall, folder)
        speak_chinese(stonehall, folder)
        open_the_page(stonehall, folder)
        ask_the_engines(stonehall, folder)
    print(f"The install from {'git' if from_git else 'the wheel'} plays.")


if __name__ == "__main__":
    main()
