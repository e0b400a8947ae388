import pytest

from core.learn.puzzle_set import puzzles_of
from tests.tui.cli.test_commands import answers, run


@pytest.mark.parametrize("game", ["reversi", "gomoku", "renju"])
def test_a_listed_position_is_one_that_show_takes_with_its_options(game):
    entries = puzzles_of(game).entries
    theme = entries[0].theme
    listed = answers("puzzles", game, "--list", "--theme", theme.value)
    assert [each["id"] for each in listed] == [each.id for each in entries if each.theme is theme]
    first = listed[0]
    assert set(first) == {"id", "position", "options", "goal", "theme", "rating", "solutions"}
    flags = [f"--{name}={value}" for name, value in first["options"].items()]
    (shown,) = answers("show", game, *flags, "--position", first["position"])
    assert first["solutions"] and set(first["solutions"]) < set(shown["legal"])


def test_the_plain_list_can_be_piped_into_solve(engine):
    _, output, _ = run("puzzles", "reversi", "--list")
    lines = output.splitlines()
    assert len(lines) == len(puzzles_of("reversi").entries)
    solved = answers("solve", "reversi", "--position", "-", stdin="\n".join(lines[:20]).encode())
    for line, answer in zip(lines[:20], solved, strict=True):
        _id, _rating, _goal, _theme, *solutions = line.partition(";")[2].split()
        assert answer["move"] in solutions


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("tictactoe", "Tic-tac-toe has no puzzles"), ("reversi --theme corner", "mean corners?")],
)
def test_a_game_or_theme_without_puzzles_is_an_error(arguments, message):
    status, output, errors = run("puzzles", *arguments.split(), "--list")
    assert (status, output) == (2, "") and message in errors
