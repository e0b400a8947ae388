"""Learn in a hall, where the engine must not help with a game against another guest."""

from contextlib import asynccontextmanager

import pytest

from core.hall.games.terms import Terms
from core.learn.attempt import AttemptStage
from core.records.tree_record import TreeRecord
from core.rules.games import rules_for
from core.rules.position import Colour
from core.study.document import StudyDocument
from tests.hall import an_evening, begin
from tests.pupil import reviewed
from tests.trees import tree_of
from tests.tui.user import as_a_guest
from tui.screens.learn.screen import LearnScreen
from tui.screens.lobby.screen import LobbyScreen


@asynccontextmanager
async def in_learn_with_a_game_in_play(folder):
    async with an_evening(folder) as evening:
        bob = await evening.comes("bob")
        bob.visit.offer(Terms(rules_for("reversi"), None, Colour.WHITE))
        async with as_a_guest(evening, "ann") as ann:
            await ann.clicks("Accept")
            await ann.sees("Your move")
            await ann.presses("f 5 enter ctrl+r")
            await ann.sees("Leave the table?")
            await ann.presses("y")
            await ann.sees("Your games")
            await ann.presses("h")
            await ann.sees("Your own positions")
            yield ann


async def begin_elsewhere(evening):
    """Have Ann accept a game on another connection."""
    bob, ann = await evening.comes("bob"), await evening.comes("ann")
    await begin(bob, ann, Terms(rules_for("reversi"), None, Colour.BLACK))


async def test_learn_opens_from_the_lobby_and_leads_back_there(tmp_path):
    async with an_evening(tmp_path) as evening, as_a_guest(evening, "ann") as ann:
        await ann.sees("You are called ann")
        await ann.presses("h")
        assert isinstance(ann.app.screen, LearnScreen)
        await ann.presses("escape")
        assert isinstance(ann.app.screen, LobbyScreen)


async def test_an_own_set_is_refused_while_its_game_is_in_play(tmp_path):
    async with in_learn_with_a_game_in_play(tmp_path) as ann:
        ann.app.open_training(ann.app.learn_service.own_set("reversi", "f5 d6"))
        await ann.sees("You cannot study this game until yours")
        assert isinstance(ann.app.screen, LearnScreen)


async def test_a_move_that_only_the_engine_can_judge_is_refused_without_a_result(tmp_path):
    async with in_learn_with_a_game_in_play(tmp_path) as ann:
        service = ann.app.learn_service
        service.keep_mistakes(reviewed("f5 d6 c4 d3", {2: 20}), [Colour.BLACK])
        ann.app.open_training(service.due("reversi"))
        await ann.sees("Puzzle 1 of 1")
        await ann.presses("c 5 enter")
        await ann.sees("Engines are off until your game")
        attempt = ann.app.screen.attempt
        assert (attempt.stage, attempt.result) == (AttemptStage.ASKING, None)
        assert service.overview("reversi").due.today == 1


async def test_openings_are_not_practised_while_their_game_is_in_play(tmp_path):
    async with in_learn_with_a_game_in_play(tmp_path) as ann:
        ann.app.practise_opening("reversi")
        await ann.presses("enter enter")
        await ann.sees("You cannot study this game until yours")
        assert isinstance(ann.app.screen, LearnScreen)
        ann.app.practise_opening("renju")
        await ann.presses("enter enter")
        await ann.sees("Line 1 of")


async def test_a_line_is_closed_when_a_game_of_its_kind_comes_into_play(tmp_path):
    async with an_evening(tmp_path) as evening, as_a_guest(evening, "ann") as ann:
        await ann.sees("You are called ann")
        await ann.presses("h")
        ann.app.practise_opening("reversi")
        await ann.presses("enter enter")
        await ann.sees("Line 1 of")
        await begin_elsewhere(evening)
        await ann.sees("You cannot study this game until yours")
        assert isinstance(ann.app.screen, LobbyScreen)


@pytest.mark.parametrize("keys", ["[", "0"], ids=["the explorer", "the games of a position"])
async def test_a_game_that_comes_into_play_closes(tmp_path, keys):
    async with an_evening(tmp_path) as evening, as_a_guest(evening, "ann") as ann:
        await ann.sees("You are called ann")
        ann.app.open_study(StudyDocument.of_tree(TreeRecord(tree_of("reversi", "f5"))))
        await ann.sees("Move:")
        await ann.presses(keys)
        assert (ann.app.study is None) == (keys == "0")
        await begin_elsewhere(evening)
        await ann.sees("You cannot study this game until yours")
        assert isinstance(ann.app.screen, LobbyScreen)
