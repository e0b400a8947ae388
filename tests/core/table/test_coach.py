import asyncio
from dataclasses import replace

import pytest

from core.game.clock import Clock
from core.game.game import Game
from core.game.setup import PERSON, Player, Seat
from core.players.engine_client import WorkerFailed
from core.players.reasons import Unavailable, WorkerProblem
from core.rules.notation import read_action
from core.storage.library.library import Library
from core.storage.unfinished import UnfinishedGames
from core.strategies.analysis import Analysis, Line
from core.table import coach as coach_module
from tests.books import SmallBook
from tests.games import BEFORE_A_PASS, coached, eventually, game_of, move, rows_game, words

GAME = coached(game_of("f5 d6", white="random"))
#: Black's f7 is a double three, and with `fouls lose` it ends the game.
BEFORE_A_FOUL = coached(
    rows_game("renju", "h8 a1 g7 a3 h7 a5 f8 a7 f9 a9", white="random", fouls="lose")
)


class Engine:
    """Answers the coach's searches with what the test tells it, one by one."""

    def __init__(self, client):
        self.searches = asyncio.Queue()
        client.analyse, client.compare, client.prepare = self._analyse, self._compare, self._prepare

    async def question(self, task):
        asked, game, answer = await asyncio.wait_for(self.searches.get(), 10)
        assert asked == task
        return game, answer

    async def says(self, task, *values, **kind):
        """Each value is a move and what it is worth."""
        game, answer = await self.question(task)
        lines = (
            Line((read_action(game.rules.grid, word),), value, 12, **kind) for word, value in values
        )
        answer.set_result(Analysis(tuple(lines)))

    async def finds_c4_to_lose(self, discs):
        await self.says("analyse", ("c3", 0))
        await self.says("analyse", ("d3", 20))
        await self.says("compare", ("c4", -discs), ("c3", 0))

    async def _analyse(self, game, limits, progress, wanted):
        return await self._ask("analyse", game)

    async def _compare(self, game, limits, progress, moves):
        return await self._ask("compare", game)

    async def _prepare(self, game, progress):
        pass

    def _ask(self, task, game):
        answer = asyncio.get_running_loop().create_future()
        self.searches.put_nowait((task, game, answer))
        return answer


@pytest.fixture
def search(room):
    return Engine(room.computer)


async def stopped_after_c4(room, search, game=GAME):
    table = room.open(game)
    table.play(move("c4"))
    await search.finds_c4_to_lose(14)
    await eventually(lambda: table.state.blunder)
    return table


async def test_a_blunder_is_on_disk_and_stops_the_game_before_the_reply(room, search):
    table = await stopped_after_c4(room, search)
    assert (table.state.blunder.at, table.state.blunder.verdict.loss) == (2, 14)
    assert room.computer.asked.empty()
    assert not table.state.thinking
    assert all(shown == saved for shown, saved in room.shown_and_saved)


async def test_a_loss_that_equal_depth_does_not_confirm_stops_nothing(room, search):
    table = room.open(GAME)
    table.play(move("c4"))
    await search.finds_c4_to_lose(13)
    await room.computer.answers("d3")
    await room.reaches("f5 d6 c4 d3")


async def test_the_best_move_takes_one_search_and_the_reply_takes_none(room, search):
    room.open(GAME).play(move("c3"))
    await search.says("analyse", ("c3", 0))
    await room.computer.answers("d3")
    await room.reaches("f5 d6 c3 d3")
    assert search.searches.empty()
    assert not room.table.state.waits_for_coach


async def test_a_blunder_can_be_taken_back(room, search):
    table = await stopped_after_c4(room, search)
    table.undo()
    assert (room.moves, room.on_disk, table.state.blunder) == ("f5 d6", "f5 d6", None)


async def test_playing_on_lets_the_computer_reply(room, search):
    table = await stopped_after_c4(room, search)
    table.play(move("d3"))
    table.give_hint()
    assert room.notices == ["First take your last move back, or choose to play on."] * 2
    table.decline()
    await room.computer.answers("d3")
    await room.reaches("f5 d6 c4 d3")


async def test_no_clock_runs_while_the_coach_thinks_or_asks(room, search):
    game = Game.from_moves(replace(GAME.setup, clock=Clock(60)), "f5 d6")
    table = room.open(game)
    assert table.state.stopwatch.running_since
    table.play(move("c4"))
    assert (table.state.checking, table.state.stopwatch.running_since) == (True, None)
    await search.finds_c4_to_lose(20)
    await eventually(lambda: table.state.blunder)
    assert (table.state.stopwatch.running_since, table.state.stopwatch.seconds) == (None, 0)


@pytest.mark.parametrize("command", ["undo", "decline", "close"])
async def test_the_check_ends_with_an_undo_with_playing_on_and_with_quitting(room, search, command):
    table = room.open(GAME)
    table.play(move("c4"))
    _game, answer = await search.question("analyse")
    getattr(table, command)()
    await eventually(answer.cancelled)
    assert room.on_disk == ("f5 d6" if command == "undo" else "f5 d6 c4")


async def test_a_game_that_was_left_at_the_question_asks_it_again(room, search):
    (await stopped_after_c4(room, search)).close()
    table = room.open(UnfinishedGames(room.folders).listing().games[0].save.game)
    await search.finds_c4_to_lose(14)
    await eventually(lambda: table.state.blunder)
    assert room.computer.asked.empty()


async def test_a_blunder_after_which_the_computer_must_pass_is_stopped_too(room, search):
    table = room.open(coached(game_of(BEFORE_A_PASS, black="random")))
    table.play(move("c1"))
    table.play(table.state.game.position.legal_actions[0])
    assert room.notices == ["The coach is looking at your last move."]
    await search.says("analyse", ("e3", 30), exact=True)
    await search.says("analyse", ("e3", 0), exact=True)
    await eventually(lambda: table.state.blunder)
    table.undo()
    assert room.moves == BEFORE_A_PASS


async def test_a_failure_of_the_engine_is_told_and_the_game_goes_on(room, search):
    room.open(GAME).play(move("c4"))
    _game, answer = await search.question("analyse")
    answer.set_exception(WorkerFailed(WorkerProblem.ENDED()))
    await room.computer.answers("d3")
    await room.reaches("f5 d6 c4 d3")
    assert [notice[:32] for notice in room.notices] == ["The coach cannot check your move"]


async def test_without_an_engine_that_is_said_once_and_the_game_goes_on(room, search, monkeypatch):
    monkeypatch.setattr(coach_module, "why_no_analysis", lambda rules: Unavailable.NO_NUMBA())
    room.open(GAME).play(move("c4"))
    await room.computer.answers("d3")
    await room.reaches("f5 d6 c4 d3")
    assert search.searches.empty()
    assert [notice[:32] for notice in room.notices] == ["The coach cannot check your move"]


@pytest.mark.parametrize("other", [PERSON, Player("ann", remote=True)])
async def test_there_is_no_coach_between_people(room, other):
    table = room.open(Game.from_moves(replace(GAME.setup, players=(PERSON, other)), "f5 d6"))
    table.play(move("c4"))
    assert not table.state.waits_for_coach


async def test_a_given_move_is_not_checked(room, search):
    room.open(coached(game_of("f5", white="random")).with_given_entries(1))
    await room.computer.answers("d6")
    await room.reaches("f5 d6")
    assert search.searches.empty()


@pytest.mark.parametrize(("command", "finished"), [("undo", 0), ("decline", 1)])
async def test_a_blunder_that_ends_the_game_can_be_taken_back_too(room, search, command, finished):
    table = room.open(BEFORE_A_FOUL)
    table.play(read_action(BEFORE_A_FOUL.rules.grid, "f7"))
    assert table.state.game.outcome
    await search.says("analyse", ("j9", 80), is_chance=True)
    await search.says("compare", ("f7", 0), ("j9", 80), is_chance=True)
    await eventually(lambda: table.state.blunder)
    getattr(table, command)()
    library = Library(room.folders)
    library.scan()
    assert (len(library.unindexed), table.state.waits_for_coach) == (finished, False)
    assert room.on_disk == ("" if finished else words(BEFORE_A_FOUL))


async def test_resigning_ends_the_question(room, search):
    table = await stopped_after_c4(room, search)
    table.resign(Seat.FIRST)
    assert table.state.game.outcome
    assert not table.state.waits_for_coach


@pytest.mark.parametrize(
    ("book", "value_of_c4", "is_scolded"), [(True, 0, False), (True, -20, True), (False, 0, True)]
)
async def test_a_move_that_the_book_finds_good_is_no_blunder(
    room, search, monkeypatch, book, value_of_c4, is_scolded
):
    SmallBook("reversi", {"f5 d6": {"c5": 0, "c4": value_of_c4}}).install(monkeypatch)
    table = room.open(GAME, book=book)
    table.play(move("c4"))
    await search.finds_c4_to_lose(20)
    await eventually(lambda: not table.state.checking)
    assert bool(table.state.blunder) is is_scolded
