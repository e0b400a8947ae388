"""A hall with `--max-engines 0` offers nothing that needs an engine."""

import re
from contextlib import asynccontextmanager
from functools import partial

import pytest

from core.files.folders import Folders
from core.game.clock import Clock
from core.hall.engines.pool import EnginePool
from core.storage.autosave import Autosave
from core.storage.save import Save
from tests.games import coached, eventually, game_of, leave_unfinished, rows_game
from tests.hall import an_evening
from tests.tui.host.test_serve import needs_ssh
from tests.tui.user import as_a_guest, at_the_app
from tools.terminal import ENTER
from tui.terminal.keymap import bindings_of

ENGINE_WORDS = re.compile(
    r"engine|computer|coach|analys|review|hint|worth|retry|mistake|level \d|try ", re.IGNORECASE
)
KEPT = "The game is kept as it is."
WON_BY_X = rows_game("tictactoe", "5 2 1 9 7 3 4", black="search")


@asynccontextmanager
async def a_guest(tmp_path, monkeypatch, prepare=lambda folders: None):
    """Yield a guest who comes back to a hall. Its engines must not be asked for anything."""
    asked = []
    monkeypatch.setattr(EnginePool, "answer", lambda pool, *request: asked.append(request))
    async with an_evening(tmp_path / "hall", engines=0) as evening:
        _client, link, user_data = await evening.visit("ann")
        link.close()
        prepare(user_data.folders)
        async with as_a_guest(evening, "ann") as user:
            await user.sees("Stonehall")
            yield user
    assert asked == []


def engine_offers(user):
    """Return the words about engines on the screen, in its menu and in its help."""
    screen = user.app.screen
    keys = [f"{each.binding.description} {each.binding.tooltip}" for each in bindings_of(screen)]
    # The rules and the board's legend are the same in every hall.
    paragraphs = [text for text in screen.help_text() if not re.search("◆|A full board", text)]
    return ENGINE_WORDS.findall("\n".join([user.text, *keys, *paragraphs]))


async def test_two_people_play_study_and_play_on(tmp_path, monkeypatch):
    async with a_guest(tmp_path, monkeypatch) as user:
        assert engine_offers(user) == []
        await user.presses("c left")
        assert user.sentence == "Two people play at this keyboard, with no clock."
        assert engine_offers(user) == []
        await user.presses("ctrl+x")
        assert engine_offers(user) == [] and "Pace" not in user.text
        await user.presses("enter enter 5 2 1 9 7 3")
        assert engine_offers(user) == []
        await user.presses("ctrl+f")
        await user.sees("This host runs no engines.")
        await user.presses("4")
        await user.sees("Rematch", "Study (v)")
        await user.presses("v % f4 left")
        await user.sees("Stonehall   Study")
        assert engine_offers(user) == []
        await user.presses(">")
        assert user.moves == "5 2 1 9 7 3"
        assert all(player.is_person for player in user.app.table.state.game.setup.players)


async def test_the_library_and_learn_keep_what_needs_no_engine(tmp_path, monkeypatch):
    def finish_a_game(folders):
        Autosave(folders).record(Save(rows_game("tictactoe", "5 2 1 9 7 3 4")))

    async with a_guest(tmp_path, monkeypatch, finish_a_game) as user:
        await user.presses("b t")
        await user.sees("Enter Open", "Your record")
        assert engine_offers(user) == []
        await user.presses("enter")
        await user.sees("Stonehall   Study")
        await user.presses("escape escape h")
        await user.sees("Daily puzzle", "Lessons")
        assert engine_offers(user) == [] and "Your own positions" not in user.text
        await user.presses("down enter ctrl+f ctrl+f ctrl+f")
        await user.sees("The answer is")


async def test_a_review_that_was_completed_earlier_can_be_read(tmp_path, monkeypatch):
    async with an_evening(tmp_path / "hall") as evening:
        _client, _link, user_data = await evening.visit("ann")
    async with at_the_app(user_data.folders, WON_BY_X) as user:
        await user.presses("v")
        await eventually(lambda: user.app.study.document.is_annotated)
    async with a_guest(tmp_path, monkeypatch, lambda f: Autosave(f).record(Save(WON_BY_X))) as user:
        await user.presses("b enter")
        await user.sees("Stonehall   Review", "Summary")
        assert "Retry" not in user.text
        await user.presses(",")
        await user.sees("blunder")


@pytest.mark.parametrize(
    "game",
    [
        coached(rows_game("gomoku", "h8", white="search", clock=Clock(60))),
        rows_game("gomoku", "h8 h9", white="random", clock=Clock(60)),
        game_of("f5", "random", "greedy"),
    ],
    ids=["its turn", "the guest's turn", "two computers"],
)
async def test_an_unfinished_game_against_the_computer_is_kept(tmp_path, monkeypatch, game):
    async with a_guest(tmp_path, monkeypatch, partial(leave_unfinished, game=game)) as user:
        await user.presses("y")
        await user.sees("The computer cannot play", "This host runs no engines now", "New game")
        await user.presses("enter c 3 enter ctrl+z ctrl+g y")
        state = user.app.table.state
        assert state.game == game and not (state.thinking or state.checking)
        assert state.stopwatch.running_since is None
        assert "Resign" not in user.text and "Run" not in user.text
    (kept,) = user.app.user_data.unfinished_games.listing().games
    assert kept.save.game == game


@needs_ssh
def test_over_ssh_on_the_screens_and_in_plain_mode(serve, connect):
    host = serve("--max-engines", 0)
    ann = connect(host, "ann")
    ann.until("Lobby")
    ann.send("c")
    ann.until("Two people play at this keyboard")
    leave_unfinished(Folders.under(host.home_of("ann")), game_of("f5", white="greedy"))
    plain = connect(host, "ann", size=(200, 100), env={"TERM": "dumb"})

    def answer_to(line, last_words):
        plain.screen.reset()
        plain.send(line + ENTER)
        plain.until(last_words)
        return plain.text

    plain.until("The lobby: ")
    assert "play the computer" not in answer_to("help", "quit:")
    answer_to("library", "The library")
    answer_to("play", "Resume it?")
    answer_to("yes", KEPT)
    assert "Black to move (Player 1)" in answer_to("new", "Black to move")
    answer_to("hint", "This host runs no engines.")
    helps = answer_to("help", "On the board")
    answer_to("study", "Type help")
    helps += answer_to("help", "quit:")
    answer_to("analyse", "This host runs no engines.")
    answer_to("play greedy", "This host runs no engines.")
    answer_to("library", "The library")
    helps += answer_to("help", "quit:") + answer_to("record", "No games yet")
    assert ENGINE_WORDS.findall(helps) == ["computer"]  # A filter for the games already played.
    answer_to("learn", "Next step")
    assert not re.search("coach|paste|mistakes", answer_to("help", "In a lesson"))
    answer_to("coach", "This host runs no engines.")
