"""The command line in Chinese: all that is for people changes, and nothing else does."""

import inspect
import re

import pytest

from core.errors import Plural
from tests.command import run_command
from tests.games import BEFORE_A_WIPE_OUT
from tui.cli import click_texts
from tui.cli.commands import COMMANDS
from tui.wording.text import cell_width

CHINESE = re.compile("[一-鿿]")
#: Three words in a row that are neither flags nor in quotes. No command is so long without one.
ENGLISH_PROSE = re.compile(r"(?<![-\w])[A-Za-z]?[a-z]+( [a-z]+){2}\b")
WHOLE_GAME = f"{BEFORE_A_WIPE_OUT} c5"


def run(command, stdin="", **variables):
    """Run a command, whose words are separated by spaces or, if it has any, by bars."""
    arguments = command.split("|") if "|" in command else command.split()
    variables = {"LANGUAGE": "zh", "COLUMNS": "80", "PYTHONUTF8": "1"} | variables
    return run_command(arguments, stdin.encode(), variables)


def english_in(text):
    lines = (re.sub(r"stonehall [a-z ]+", "", line) for line in text.splitlines())
    return [line for line in lines if ENGLISH_PROSE.search(line)]


def columns_of_options(help_text):
    """Return each option with the spaces after it, which bring its meaning into line."""
    (options,) = (part for part in help_text.split("\n\n") if "-h, --help" in part)
    return re.findall(r"(?m)^  -.*?(?:  +|$)", options)


def test_click_still_has_each_text_that_is_translated_for_it():
    source = "".join(map(inspect.getsource, click_texts.MODULES))
    for text in click_texts.TEXTS:
        for form in (text.one, text.many) if isinstance(text, Plural) else (text,):
            assert f'"{form}"' in source


@pytest.mark.slow
@pytest.mark.parametrize("command", ["", *COMMANDS, "config path", "config show", "config set"])
def test_help_is_chinese_and_fits_80_columns_in_both_languages(command):
    chinese = run(f"{command} --help").stdout.decode()
    english = run(f"{command} --help", LANGUAGE="en").stdout.decode()
    assert max(map(cell_width, (chinese + english).splitlines())) <= 80
    assert english_in(english) and english_in(chinese) == []
    assert not re.search("Usage|Options|Commands|Example|required|[Dd]efault", chinese)
    assert columns_of_options(chinese) == columns_of_options(english)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "stdin"),
    [
        ("shwo", ""),
        ("show", ""),
        ("config", ""),
        ("best reversi", ""),
        ("show reversi --colour", ""),
        ("show reversi --move f5", ""),
        ("show reversi --moves", ""),
        ("show reversi --json=1", ""),
        ("show reversi more", ""),
        ("match reversi a b --games 0", ""),
        ("match reversi a b --games x", ""),
        ("match reversi a b --seed x", ""),
        ("match reversi random random --openings nowhere", ""),
        ("serve --open --max-disk x", ""),
        ("convert - --to json", "(;GM[4]SZ[15];B[hh];W"),
        ("convert - --to json", "<database><games></database>"),
        ("convert - --to json --encoding utf-16", "f5 d6 "),
        ("convert - --to json", "h8 i9 j10 j10"),
    ],
)
def test_an_error_is_all_chinese(command, stdin):
    done = run(command, stdin)
    message = done.stderr.decode().removeprefix("stonehall: ")
    assert done.returncode == 2 and CHINESE.search(message)
    assert english_in(message) == []
    assert not re.search(r"Missing|integer|float|mismatched|, size| rule |\.\s", message)


def test_the_setting_beats_the_locale_and_a_broken_file_leaves_it_to_the_locale(folders):
    folders.settings.write_text('display.language = "zh"')
    assert CHINESE.search(run("saves", LANGUAGE="en").stdout.decode())
    folders.settings.write_text('display.language = "en"')
    assert run("saves").stdout.isascii()
    folders.settings.write_text('[display\nlanguage = "en"')
    done = run("show reversi")
    assert done.returncode == 0 and CHINESE.search(done.stdout.decode())
    assert CHINESE.search(done.stderr.decode())


def test_output_is_in_the_terminals_encoding_or_else_in_english(folders):
    folders.settings.write_text('display.language = "zh"')
    assert CHINESE.search(run("saves", PYTHONIOENCODING="gbk").stdout.decode("gbk"))
    assert run("saves", PYTHONIOENCODING="latin-1").stdout.startswith(b"No unfinished games")


def without_times(output):
    """Blank out what differs between any two runs: dates, durations and a new game's seed."""
    return re.sub(rb'("(?:\w*seconds\w*|\w+_at|seed)": ?)(\[.*?\]|[^,}\n]+)', rb"\1", output)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "stdin"),
    [
        ("show reversi --moves - --json", f"f5\nf5 f5\nzz\n{WHOLE_GAME}\n"),
        ("show renju --opening kagetsu --moves - --json", "\nh8\npass pass\n"),
        ("best reversi --strategy search-1 --moves - --json", f"f5\n{WHOLE_GAME}\n"),
        ("match tictactoe random win-table --games 4 --json", ""),
        ("config show", ""),
        ("config show --json", ""),
        *((f"convert - --to {name}", WHOLE_GAME) for name in ("pgn", "ggf", "json", "transcript")),
        *((f"convert - --to {name} --game renju", "h8 h9 i9") for name in ("sgf", "psq", "json")),
        (
            "engine reversi --protocol gtp --strategy search-1",
            "name\nplay b a1\nplay b f5\ngenmove w\nshowboard\nfly\nfinal_score\n",
        ),
        ("engine reversi --protocol nboard --strategy search-1", "nboard 2\nmove a1\nping 1\n"),
        (
            "engine gomoku --protocol gomocup --strategy pattern",
            "ABOUT\nSTART 99\nSTART 15\nTURN 7,7\nTURN 7,7\nEND\n",
        ),
    ],
)
def test_what_is_for_programs_is_the_same_in_both_languages(command, stdin):
    english, chinese = (run(command, stdin, LANGUAGE=language) for language in ("en", "zh"))
    assert english.stdout
    assert without_times(chinese.stdout) == without_times(english.stdout)
    assert chinese.returncode == english.returncode


@pytest.mark.slow
def test_the_same_games_leave_the_same_files_in_both_languages(tmp_path):
    def files_and_talk(language):
        home = tmp_path / language
        variables = {"LANGUAGE": language, "STONEHALL_HOME": str(home)}
        run("config set renju.fouls lose", **variables)
        moves = WHOLE_GAME.replace(" ", "\n")
        talk = run("play reversi --white human --plain", f"{moves}\n", **variables).stdout
        run(
            "play renju --opening kagetsu --black human --white human --plain",
            "a1\nsave 1\na2\n",
            **variables,
        )
        files = [path.read_bytes() for path in home.rglob("*") if path.suffix in (".json", ".toml")]
        files.append(run("saves --json", **variables).stdout)
        return sorted(map(without_times, files)), talk.decode()

    (english_files, english), (chinese_files, chinese) = map(files_and_talk, ("en", "zh"))
    assert CHINESE.search(chinese) and not CHINESE.search(english)
    assert len(english_files) >= 5 and chinese_files == english_files
