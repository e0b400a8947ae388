import json
import shutil
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from core.game.clock import read_clock
from core.game.game import Game
from core.storage.settings.file import load_settings
from tests.command import run_command
from tests.games import BEFORE_A_PASS, eventually, game_of, leave_unfinished, saved
from tests.tui.user import at_the_app
from tools.terminal import ENTER, STONEHALL, Terminal, control, is_running

RHINO = shutil.which("gtp-rhino") or shutil.which("gtp-rhino", path="/usr/games")
FAKE = [sys.executable, str(Path(__file__).with_name("fake_engine.py"))]
FAULTS = [
    ("hang", "it gave no answer in 1.1 s"),
    ("die", "its process ended with status 3"),
    ("a1", "it played an illegal move (a1 flips nothing"),
    ("pass", "it played an illegal move (White has a move"),
    ("\x1b[2J", "which is no move"),
    ("refuse", "it refused 'play black"),
]


def table(command, protocol="gtp", more=""):
    play = "play.pace = 0\nplay.think_time = 0.1\n"
    keys = f'command = {json.dumps(command)}\nprotocol = "{protocol}"\ngame = "reversi"'
    return f"{play}[engines.Mine]\n{keys}\n{more}"


def run(*arguments):
    done = run_command(arguments)
    output, errors = (text.decode().replace("\r\n", "\n") for text in (done.stdout, done.stderr))
    return done.returncode, output, errors


@pytest.mark.skipif(not RHINO, reason="grhino is not installed")
def test_real_games_against_gtp_rhino_with_a_pass_in_them(folders, tmp_path, engine):
    folders.settings.write_text(table([RHINO, "--level=1", "--book=0"]))
    openings = tmp_path / "openings"
    openings.write_text(f"f5 d6\n{BEFORE_A_PASS} c1\n")
    status, output, _ = run(
        "match", "reversi", "level-9", "mine", "--games", 4, "--openings", openings, "--json"
    )
    result = json.loads(output)
    assert (status, result["b"], result["wins"] + result["draws"] + result["losses"]) == (
        0,
        "Mine",
        4,
    )
    assert result["wins"] >= 2


@pytest.mark.parametrize("protocol", ["gtp", "nboard"])
def test_stonehall_can_play_stonehall_in_either_protocol(folders, tmp_path, engine, protocol):
    command = [STONEHALL, "engine", "reversi", "--protocol", protocol, "--time", "0.01"]
    folders.settings.write_text(table(command, protocol, "depth = 4"))
    status, output, errors = run("match", "reversi", "mine", "fewest-flips", "--games", 4, "--json")
    assert (status, json.loads(output)["wins"]) == (0, 4)
    # On a slow machine, the match lasts long enough to give its running score.
    assert all(line.startswith("Game ") for line in errors.splitlines())


@pytest.mark.parametrize(("how", "message"), FAULTS)
def test_in_a_match_a_fault_is_named_with_the_moves_so_far(folders, how, message):
    folders.settings.write_text(table([*FAKE, how], more="timeout = 1"))
    status, _, errors = run("match", "reversi", "random", "mine")
    assert (status, errors.count("\n"), "\x1b" in errors) == (2, 1, False)
    assert (
        "Mine failed to move in game 1" in errors
        and message in errors
        and "The moves were: " in errors
    )


async def test_on_the_board_a_fault_keeps_the_game_and_enter_asks_again(folders, tmp_path):
    how = tmp_path / "how"
    how.write_text("die")
    async with at_the_app(folders, game_of("f5", white="Mine"), table([*FAKE, str(how)])) as user:
        await user.sees("Mine failed to move: its process ended with status 3. The game is safe.")
        assert user.unfinished == ["f5"]
        how.write_text("D6")
        await user.presses("enter")
        await user.sees("Your move")
        assert user.moves == "f5 d6"


async def test_it_is_on_mode_select_and_can_be_made_the_default(folders):
    async with at_the_app(folders, settings=table([*FAKE, "d6"]), size=(80, 40)) as user:
        await user.picks("white", "Mine")
        await user.presses("m")
        await user.sees("against Mine", "Your own engine")
        await user.presses("enter f 5 enter")
        await user.sees("You vs Mine", "d6")
    settings = load_settings(folders.settings)
    assert (settings.faults, settings.word("reversi.white")) == ((), "Mine")
    (path,) = folders.data.glob("unfinished/*/game.json")
    assert '{"player": "Mine"}' in path.read_text() and "fake_engine" not in path.read_text()


async def test_a_save_opens_without_its_engine_and_says_what_is_missing(folders):
    leave_unfinished(folders, game_of("f5", white="Mine"))
    async with at_the_app(folders) as user:
        await user.presses("enter")
        await user.sees("The settings have no [engines.Mine]")
        await user.presses("ctrl+r l")
        await user.sees("New game", "Most flips")


def wrapped(*arguments):
    """A script that starts the engine, and stays its parent."""
    return ["sh", "-c", '"$@"; exit', "sh", *FAKE, *arguments]


def engines_under(process):
    with suppress(psutil.Error):
        return [child for child in process.children(recursive=True) if child.cmdline()[:2] == FAKE]


@pytest.mark.parametrize("ending", ["quit", "kill", "undo"])
def test_an_engine_that_hangs_does_not_outlast_its_use(folders, ending):
    folders.settings.write_text(table(wrapped("hang")))
    with Terminal([STONEHALL, "play", "reversi", "--white", "mine"], folders.data) as terminal:
        terminal.until("Your move")
        terminal.send(f"f5{ENTER}")
        terminal.until(lambda: engines_under(terminal.process))
        terminal.watch(0.3)
        (hanging,) = engines_under(terminal.process)
        assert saved(folders) == [["f5"]]
        if ending == "kill":
            terminal.process.kill()
        else:
            terminal.send(control("q" if ending == "quit" else "z"))
        terminal.until(lambda: not is_running(hanging))


async def test_nor_does_it_outlast_a_match_that_is_killed(folders):
    folders.settings.write_text(table(wrapped("hang", "600")))
    match = psutil.Popen([STONEHALL, "match", "reversi", "mine", "random"])
    await eventually(lambda: engines_under(match) and len(match.children()) == 2)
    started = match.children(recursive=True)
    match.kill()
    match.wait()
    await eventually(lambda: not any(map(is_running, started)))


async def test_its_start_is_not_on_its_clock(folders):
    game = game_of("f5", white="Mine")
    game = Game.from_moves(replace(game.setup, clock=read_clock("2s")), "f5")
    async with at_the_app(folders, game, table([*FAKE, "d6", "2.2"])) as user:
        await eventually(lambda: len(user.app.table.state.game.history) > 1)
        assert user.moves == "f5 d6"


async def test_an_engine_may_resign(folders):
    async with at_the_app(folders, game_of("f5", white="Mine"), table([*FAKE, "resign"])) as user:
        await user.sees("You won")
    assert json.loads(run("match", "reversi", "random", "mine", "--json")[1])["wins"] == 20
    assert run("best", "reversi", "--strategy", "mine")[1].startswith("resign (Black")


async def test_asking_again_reads_a_table_that_has_been_mended(folders):
    async with at_the_app(folders, game_of("f5", white="Mine"), table(["/no/such"])) as user:
        await user.sees("/no/such could not be started")
        folders.settings.write_text(table([*FAKE, "d6"]))
        await user.presses("enter")
        await user.sees("Your move")


async def test_values_go_on_after_a_fault(folders, engine):
    async with at_the_app(folders, game_of("", white="Mine"), table([*FAKE, "a1"])) as user:
        await user.presses("% f 5 enter")
        await user.sees("could not move", "Values: depth")


def test_best_names_the_engine_and_gives_its_last_words(folders):
    folders.settings.write_text(table([*FAKE, "complain"]))
    status, _, errors = run("best", "reversi", "--strategy", "mine")
    reason = "its process ended with status 1, after 'cannot open eval.dat'."
    assert (status, errors.splitlines()[-1]) == (2, f"stonehall: Mine failed to move: {reason}")


def test_it_runs_beside_the_settings_or_in_its_folder(folders):
    folders.settings.with_name("how").write_text("f5")
    folders.settings.write_text(table([*FAKE, "how"]))
    assert run("best", "reversi", "--strategy", "mine")[1].startswith("f5 ")
    folders.settings.write_text(table([*FAKE, "how"], more='folder = "nope"'))
    assert "nope is of no use: no such file" in run("best", "reversi", "--strategy", "mine")[2]


async def test_a_long_name_is_shown_whole_among_the_opponents(folders):
    settings = table([*FAKE, "d6"]).replace("Mine", "m" * 32)
    async with at_the_app(folders, settings=settings) as user:
        await user.presses("down down space end")
        await user.sees("m" * 32, "Your own engine, by")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('command = "gtp-rhino -l 3"\nprotocol = "gtp"', "command should be a list"),
        ('command = ["x"]', "protocol is missing"),
        ('command = ["x"]\nprotocol = "uci"', "Choices: gtp, nboard"),
        ('command = ["x"]\nprotocol = "gtp"\ngame = "renju"', "is not a game of gtp"),
        ('command = ["x"]\nprotocol = "gtp"\ndept = 3', "Did you mean depth?"),
        ('command = ["x"]\nprotocol = "gtp"\ntimeout = -1', "timeout: '-1' is not a number"),
    ],
)
def test_a_bad_table_is_named_and_left_out_alone(folders, text, problem):
    folders.settings.write_text(f"{table(['x'])}\n[engines.bad]\n{text}")
    settings = load_settings(folders.settings)
    assert [engine.name for engine in settings.engines] == ["Mine"]
    assert ["engines.bad" in text and problem in text for text in map(str, settings.faults)] == [
        True
    ]


def test_a_program_that_is_not_there_is_named(folders):
    folders.settings.write_text(table(["/no/such/engine"]))
    status, _, errors = run("best", "reversi", "--strategy", "mine")
    assert status == 2 and "/no/such/engine could not be started: no such file" in errors


def test_config_shows_engines_and_takes_one_as_a_side(folders):
    folders.settings.write_text(table(["x", "y z"]))
    assert run("config", "set", "reversi.white", "MINE")[1] == 'reversi.white = "Mine"\n'
    before = load_settings(folders.settings)
    folders.settings.write_text(run("config", "show")[1])
    after = load_settings(folders.settings)
    assert (after.engines, after.word("reversi.white"), after.faults) == (
        before.engines,
        "Mine",
        (),
    )
