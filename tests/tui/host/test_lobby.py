import re

import pytest
from textual import events
from textual.geometry import Size

from core.hall.games.terms import Terms
from core.rules.games import rules_for
from core.rules.position import Colour
from tests.games import eventually
from tests.hall import an_evening
from tests.tui.user import as_a_guest


async def test_from_a_challenge_through_requests_and_a_review_to_a_rematch(tmp_path):
    async with an_evening(tmp_path) as evening, as_a_guest(evening, "ann") as ann:
        bob = await evening.comes("bob")
        await ann.sees("You are called ann", "2 guests", "bob")
        await ann.presses("a B O B enter")
        await ann.sees("BOB is taken")
        await ann.presses("escape o right right right")
        await ann.picks("colour", "X")
        await ann.presses("enter")
        await ann.sees("You offer Tic-tac-toe, no clock, casual. You play X.")
        await ann.presses("c enter 1 ctrl+o")
        bob.visit.accept((await bob.lobby(lambda lobby: lobby.challenges)).challenges[0].id)
        await ann.sees("You vs bob", "Your move")
        await ann.presses("ctrl+f")
        await ann.sees("Hints are off")
        await ann.presses("5")
        await eventually(lambda: bob.moves == "5")
        bob.table.agree_draw()
        await ann.sees("bob asks for a draw", "Agree (^d)")
        await ann.presses("x")
        await bob.hears("declined")
        await ann.presses("ctrl+z")
        await ann.sees("You ask for an undo")
        bob.table.resign(bob.table.resigning_seat)
        await ann.sees("You won")
        await ann.presses("v")
        await ann.sees("Review", "You vs bob")
        bob.table.ask_for_rematch()
        await ann.sees("asked for a rematch")
        await ann.presses("escape")
        await ann.clicks("Agree")
        await ann.sees("bob vs You", "X to move (bob)")


@pytest.mark.parametrize("size", [(30, 16), (120, 40)])
async def test_leaving_asks_first_and_the_lobby_and_the_restore_screen_lead_back(tmp_path, size):
    async with an_evening(tmp_path) as evening:
        bob = await evening.comes("bob")
        bob.visit.offer(Terms(rules_for("tictactoe"), None, Colour.WHITE))
        async with as_a_guest(evening, "ann", size) as ann:
            await ann.clicks("Accept")
            await ann.sees("Your move")
            await ann.presses("5 ctrl+r")
            await ann.sees("Leave the table?")
            await ann.presses("y")
            await ann.sees("Your games", "Resume")
            assert bob.state.remote_status.loses_at
        async with as_a_guest(evening, "ann", size) as ann:
            await ann.sees("Resume this game?", "Your opponent is waiting")
            await ann.presses("enter")
            await eventually(lambda: not bob.state.remote_status.loses_at)
            bob.link.close()
            await eventually(lambda: re.search("bob is away: 2:[0-5]", ann.text), lambda: ann.text)


async def test_a_wide_name_hides_no_word_of_the_terms(tmp_path):
    async with an_evening(tmp_path) as evening, as_a_guest(evening, "ann") as ann:
        (await evening.comes("bob", "王小明" * 4)).visit.offer(Terms(rules_for("reversi"), None))
        await ann.presses("down down")
        await ann.sees("Accept")
        await ann.presses("down")
        await ann.sees("offers Reversi", "lot.")


async def test_a_size_that_the_terminal_reports_by_itself_is_limited_too(tmp_path):
    async with an_evening(tmp_path) as evening, as_a_guest(evening, "ann") as ann:
        ann.app.post_message(events.Resize.from_dimensions((9999, 9999), None))
        await eventually(lambda: ann.app.screen.size == Size(200, 60))
