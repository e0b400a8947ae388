import gc
import os
import re
import sys
from fnmatch import fnmatch
from pathlib import Path
from tempfile import mkdtemp

import pytest
from filelock import FileLock
from hypothesis import settings
from textual.css.stylesheet import Stylesheet

from core.files.folders import Folders
from core.players.precompiler import PRECOMPILE_VARIABLE
from core.strategies.limits import Waiting
from tools.build_hook import compile_catalogues
from tui.i18n import use_language, use_stand_ins
from tui.terminal.strip_caches import turn_off_strip_caches

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("quick")
gc.set_threshold(200_000)  # As the command does.
turn_off_strip_caches()  # As a hall does. An app that lives for a second gains nothing from them.

# `make quick` leaves out the tests that have one of these markers. Most get theirs from the
# tables below. Any other takes a decorator, such as `@pytest.mark.engine`.
MARKER_OF_FIXTURE = {"engine": "engine", "rows_engine": "engine", "serve": "server"}
#: Patterns for the ids of tests, without their parameters.
MARKED_BY_PATH = {
    "engine": ["tests/core/engines/*", "tests/tools/test_train_*"],
    "terminal": ["tests/tui/terminal/test_real_terminal.py::*", "*/test_tmux.py::*"],
    "server": ["*/test_ssh.py::*", "tests/tui/web/*"],
    "slow": [  # Sweeps over many cases, and tests that start many processes.
        "*/test_every_game.py::test_random_play_*",
        "*/test_external_engines.py::*",
        "*/test_player.py::*",
        "*/test_snapshots.py::*",
        "*/test_sound.py::*",
        "*/test_text_stays_text.py::*",
        "*/test_window_sizes.py::*",
        "*::test_a_wrong_line_gets_a_reason_*",
        "*::test_all_that_is_not_reported_as_lost_*",
        "*::test_an_opening_is_followed_from_the_screen_*",
        "*::test_any_damage_gives_games_*",
        "*::test_bad_input_gets_one_plain_line_*",
        "*::test_best_*",
        "*::test_each_game_is_chosen_and_played_*",
        "*::test_every_colour_on_the_screen_*",
        "*::test_every_move_is_legal_*",
        "*::test_every_opening_rule_can_be_played_through",
        "*::test_every_step_of_every_opening_*",
        "*::test_no_answer_of_the_computer_is_too_quick_*",
        "*::test_the_move_counts_from_the_start_*",
        "*::test_twelve_empty_squares_*",
        "*::test_two_computers_play_a_move_a_line_*",
    ],
}
NEED_POSIX = ("posix", "terminal", "server")
if sys.platform == "win32":  # These cannot even be imported there.
    collect_ignore = [
        "tui/host",
        "tui/web",
        "tui/terminal/test_real_terminal.py",
        "tui/wording/test_reasons.py",
    ]
COMPILED_OPPONENT = re.compile(r"master|level-[0-9]+")
#: Runs first in each Python process that an unmarked test starts, however indirectly.
REFUSE_TO_COMPILE = """
import os, sys
if "-m core.engines.compiler" in " ".join(sys.orig_argv):
    open(os.path.join(os.path.dirname(__file__), "refused"), "w").close()
    print("only a test that is marked `engine` may compile one", file=sys.stderr, flush=True)
    os._exit(1)
"""


def pytest_configure(config):
    os.environ["LC_ALL"] = "C.UTF-8"  # English, whatever the developer's own language is.
    os.environ.pop("LANGUAGE", None)
    os.environ[PRECOMPILE_VARIABLE] = "off"  # Or every start of the app would begin a compile.
    if "PYTEST_XDIST_WORKER" not in os.environ:
        compile_catalogues(config.rootpath)


def pytest_collection_finish():
    gc.freeze()  # The modules and the tests stay to the end, so the collector may skip them.


def pytest_sessionfinish():
    gc.collect()
    gc.freeze()  # Or pytest would look through all that is left five more times.


@pytest.fixture(scope="session", autouse=True)
def stylesheets_parsed_once():
    """Extend Textual's cache of parsed styles from one app to all that have the same theme."""
    parse_rules, by_theme = Stylesheet._parse_rules, {}
    variables = parsed = None

    def cached(stylesheet, css, **options):
        nonlocal variables, parsed
        if stylesheet._variables is not variables:  # There are hundreds, which are slow to hash.
            variables = stylesheet._variables
            parsed = by_theme.setdefault(tuple(variables.items()), {})
        key = css, *options.values()
        if key not in parsed:
            parsed[key] = parse_rules(stylesheet, css, **options)
        return parsed[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Stylesheet, "_parse_rules", cached)
        yield


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    use_language("en")
    use_stand_ins({})


@pytest.hookimpl(tryfirst=True)  # Before `-m` chooses among the tests.
def pytest_collection_modifyitems(items):
    items.sort(key=lambda test: "rows_lock" not in test.fixturenames)
    for test in items:
        for marker in automatic_markers(test):
            test.add_marker(marker)
        if sys.platform == "win32" and any(map(test.get_closest_marker, NEED_POSIX)):
            test.add_marker(pytest.mark.skip(reason="needs Linux or macOS"))


def automatic_markers(test):
    """Return the markers that follow from a test's fixtures, path, parameters and code."""
    markers = {MARKER_OF_FIXTURE[name] for name in test.fixturenames if name in MARKER_OF_FIXTURE}
    test_id = test.nodeid.partition("[")[0]
    for marker, patterns in MARKED_BY_PATH.items():
        if any(fnmatch(test_id, pattern) for pattern in patterns):
            markers.add(marker)
    parameters = test.callspec.params.values() if hasattr(test, "callspec") else ()
    if any(isinstance(value, str) and COMPILED_OPPONENT.fullmatch(value) for value in parameters):
        markers.add("engine")
    if "Terminal" in test.function.__code__.co_names:
        markers.add("terminal")
    return markers


@pytest.fixture(scope="session")
def alarm_folders(tmp_path_factory):
    """Return one parent for all alarms, since each `mktemp` lists all that it has made before."""
    return tmp_path_factory.mktemp("alarms")


@pytest.fixture(autouse=True)
def compiler_alarm(request, monkeypatch, alarm_folders):
    """Fail a test that compiles an engine or opens a terminal, and has no marker that says so.

    It gets an empty cache, so that it cannot pass on what another test has compiled. The value is
    the file that the compiler leaves when it is refused.
    """
    if any(map(request.node.get_closest_marker, ("engine", "terminal", "server"))):
        yield None
        return

    def refuse_terminal(*arguments, **options):
        pytest.fail("This test opens a pseudo-terminal. Give it @pytest.mark.terminal.")

    folder = Path(mkdtemp(dir=alarm_folders))
    (folder / "sitecustomize.py").write_text(REFUSE_TO_COMPILE)
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    monkeypatch.setenv("STONEHALL_CACHE", str(folder / "cache"))
    monkeypatch.setattr("pexpect.spawn", refuse_terminal, raising=False)
    yield folder / "refused"
    if (folder / "refused").exists():
        pytest.fail(
            "This test tried to compile an engine. Give it the `engine` or `rows_engine` "
            "fixture, or @pytest.mark.engine."
        )


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    """Give every test a user of its own, with an ordinary terminal, and no sound."""
    home = tmp_path / "home"
    home.mkdir()
    monkeypatch.setenv("STONEHALL_HOME", str(home))
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("STONEHALL_SOUND", "none")
    for name in ("NO_COLOR", "COLORTERM", "SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"):
        monkeypatch.delenv(name, raising=False)
    return Folders.under(home)


@pytest.fixture(scope="session", autouse=True)
def engine_cache(tmp_path_factory):
    """Use one new cache for the whole run, so that every run compiles what it tests."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STONEHALL_CACHE", str(shared / "cache"))
        yield shared / "cache"


@pytest.fixture(scope="session")
def engine(engine_cache):
    """Return the Reversi engine. A test may also ask for it only to fill the cache."""
    from core.engines.reversi.master import prepare

    with FileLock(engine_cache.with_suffix(".lock")):  # One worker compiles for all.
        return prepare(Waiting())


@pytest.fixture(scope="session")
def rows_engine(engine_cache):
    """Return the engine of Gomoku, Renju and tic-tac-toe."""
    from core.engines.k_in_a_row.master import prepare

    with FileLock(engine_cache.with_suffix(".rows-lock")):
        return prepare(Waiting())


@pytest.fixture
def cold_cache(tmp_path, engine_cache):
    """Yield an empty cache. An engine that is compiled into it then serves the later tests."""
    cache = tmp_path / "cold"
    yield cache
    engine_cache.mkdir(exist_ok=True)
    for compiled in cache.glob("core.engines.*"):
        compiled.replace(engine_cache / compiled.name)


@pytest.fixture
def rows_lock(engine_cache):
    """Have `rows_engine` wait for this test, which compiles that engine and so is run first."""
    with FileLock(engine_cache.with_suffix(".rows-lock")):
        yield
