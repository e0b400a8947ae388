import pytest

from core.game.clock import read_clock
from core.storage.settings.file import load_settings
from tests.games import eventually, game_of, rows_game
from tests.tui.user import at_the_app
from tui.terminal.roles import Role
from tui.widgets.board.view import BoardView


def written(folders):
    return dict(load_settings(folders.settings).given)


def preview(user):
    return dict(user.app.screen.query_one(BoardView).cells)


@pytest.mark.parametrize(
    ("downs", "key", "value"),
    [
        (0, "display.theme", "light"),
        (1, "display.colours", "truecolor"),
        (2, "display.glyphs", "smooth"),
        (3, "display.markers", False),
        (4, "display.warnings", True),
        (5, "display.animation", True),
        (6, "play.pace", 1.5),
        (7, "play.coach", True),
        (8, "play.book", False),
        (9, "play.ponder", True),
        (10, "music.play", False),
        (11, "music.volume", 80),
    ],
)
async def test_a_change_is_written_at_once_and_alone(folders, downs, key, value):
    async with at_the_app(folders, settings="# Mine.\n") as user:
        await user.presses("ctrl+x" + " down" * downs)
        assert folders.settings.read_text() == "# Mine.\n"
        await user.presses("right")
        assert written(folders) == {key: value}
        assert folders.settings.read_text().startswith("# Mine.\n")


@pytest.mark.parametrize("size", [(80, 24), (80, 20), (40, 24)])
async def test_all_the_settings_are_in_sight_at_once(folders, size):
    async with at_the_app(folders, size=size) as user:
        await user.presses("ctrl+x")
        await user.sees("Theme", "Volume", "Done")


async def test_glyphs_and_markers_change_in_the_preview_and_in_the_game_underneath(folders):
    async with at_the_app(folders, game_of("f5")) as user:
        await user.presses("tab ctrl+x down down left")
        await user.sees("(X)", "ASCII")
        assert any(cell.marked for cell in preview(user).values())
        await user.presses("down right")
        assert not any(cell.marked for cell in preview(user).values())
        await user.clicks("Done")
        await user.sees("White to move", "Move: f4")
        assert user.text.isascii()
        assert not user.has_colour("d6", Role.MARKER)


async def test_a_new_pace_is_shown_in_the_preview_and_holds_for_the_game_underneath(folders):
    async with at_the_app(folders, game_of(white="random"), "play.pace = 60") as user:
        await user.presses("ctrl+x")
        at_rest = preview(user)
        await user.presses("up up up up up up up right right")
        assert preview(user) != at_rest
        await eventually(lambda: preview(user) == at_rest)
        await user.presses("escape f 5 enter")
        await eventually(lambda: len(user.moves.split()) == 2)


async def test_undo_puts_back_what_was_there(folders):
    async with at_the_app(folders, settings='display.theme = "colour-blind"') as user:
        await user.presses("ctrl+x right down down left ctrl+z")
        await user.sees("Colour-blind", "All is as it was")
        assert written(folders) == {"display.theme": "colour-blind", "display.glyphs": "auto"}


async def test_a_file_that_does_not_parse_is_left_alone_and_the_change_still_shows(folders):
    async with at_the_app(folders, settings="[display") as user:
        await user.presses("ctrl+x down down left")
        await user.sees("holds only until you quit", "(X)")
        assert folders.settings.read_text() == "[display"


async def test_a_flag_that_falls_behind_the_settings_shows_at_once(folders):
    async with at_the_app(folders, rows_game("gomoku", "h8", clock=read_clock("1s"))) as user:
        await user.presses("ctrl+x")
        await user.sees("White is out of time")
        await user.presses("right")
        await user.sees("White ran out of time")
        assert "display.theme" not in written(folders)


async def test_the_music_button_is_remembered_apart_for_ssh(folders, monkeypatch):
    monkeypatch.setenv("SSH_CONNECTION", "::1 1 ::1 22")
    async with at_the_app(folders, game_of(), "music.play = true") as user:
        await user.clicks("Music off")
        await user.sees("out of the server", "No sound")
        assert written(folders) == {"music.play": True, "music.play_over_ssh": True}
