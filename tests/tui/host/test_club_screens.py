import time

import pytest

from core.hall.chat.line import LOBBY
from core.hall.chat.log import ChatLog, StoredLine
from core.hall.games.conditions import Conditions
from core.hall.games.terms import Terms
from core.rules.games import rules_for
from core.rules.position import Colour
from tests.games import eventually
from tests.hall import an_evening, record_a_win
from tests.tui.user import as_a_guest

AS_X = Terms(rules_for("tictactoe"), None, Colour.WHITE)  # For the one who is challenged.


def said_to(friend):
    return [line.text for line in friend.visit.chat.lines_in(friend.table.id)]


@pytest.mark.parametrize("size", [(30, 16), (80, 24)])
async def test_typing_a_message_plays_no_move(tmp_path, size):
    async with an_evening(tmp_path) as evening, as_a_guest(evening, "ann", size) as ann:
        bob = await evening.comes("bob")
        bob.visit.offer(AS_X, "ann")
        await ann.clicks("Accept")
        await ann.sees("Your move")
        await ann.presses("tab @ 5 enter enter 1 - tab up 2 enter")
        await eventually(lambda: said_to(bob) == ["5", "1-2"], lambda: said_to(bob))
        assert bob.moves == ""
        await ann.clicks_point("9")  # The mouse still plays, and the keys stay in the chat.
        await eventually(lambda: bob.moves == "9")
        bob.plays("1")
        await ann.sees("Your move")
        await ann.presses("3 ctrl+z enter")
        await eventually(lambda: said_to(bob)[-1] == "3")
        assert not bob.state.asked_of_me
        await ann.presses("escape 5 enter")
        await eventually(lambda: bob.moves == "9 1 5", lambda: bob.moves)
        assert "moved on" not in ann.text
        await bob.visit.chat.say(bob.table.id, "[@click=app.quit]x[/]")
        await ann.sees("bob: [@click=app.quit]x[/]")


@pytest.mark.parametrize(("keys", "said"), [("@ a t -", "at-5"), ("a t -", "5")])
async def test_what_is_being_typed_when_a_game_begins_goes_on_as_a_message(tmp_path, keys, said):
    async with an_evening(tmp_path) as evening, as_a_guest(evening, "ann") as ann:
        bob = await evening.comes("bob")
        await ann.presses("o right right right")
        await ann.picks("colour", "X")
        await ann.presses(f"enter {keys}")
        bob.visit.accept((await bob.lobby(lambda lobby: lobby.challenges)).challenges[0].id)
        await eventually(lambda: ann.app.table)
        await ann.presses("5 enter")
        await eventually(lambda: said_to(bob) == [said], lambda: ann.text)
        assert bob.moves == ""
        await ann.presses("escape 5")
        await eventually(lambda: bob.moves == "5")


async def test_a_refused_line_stays_in_the_field(tmp_path):
    async with an_evening(tmp_path, chat_rate=1) as evening, as_a_guest(evening, "ann") as ann:
        await ann.clicks("Chat (@)")
        await ann.presses("a tab enter b enter c enter d enter e enter x y z enter")
        await ann.sees("ann: e", "Not so fast", " xyz")


async def test_a_member_is_looked_up_muted_and_challenged_by_mouse_alone(tmp_path):
    async with an_evening(tmp_path) as evening, as_a_guest(evening, "ann") as ann:
        bob = await evening.comes("bob")
        record_a_win(evening, "bob", "ann")
        await bob.lobby(lambda lobby: True)
        await bob.visit.chat.say(LOBBY, "boo")
        await ann.sees("bob: boo")
        await ann.sees("with Tic-tac-toe")
        await ann.clicks("bob 1662?", times=2)
        await ann.sees("1. bob", "1662?", "You against them: 0 won, 0 drawn, 1 lost")
        await ann.sees("Won against ann")
        await ann.clicks("Mute")
        await ann.sees("muted", "Unmute")
        await ann.clicks("Challenge (o)")
        await ann.picks("rated", "Rated")
        await ann.picks("days", "3 days")
        await ann.clicks("Offer it")
        await ann.sees("You, to bob", "Tic-tac-toe, 3 days a move, rated")
        assert "boo" not in ann.text
        bob.visit.accept(bob.visit.challenges_received[0].id)
        await ann.sees("Your games", "bob 1662?")


async def test_on_arriving_the_lobby_has_ones_turns_and_results_and_challenges(tmp_path):
    async with an_evening(tmp_path) as evening:
        ann, bob = await evening.pair(moves="f5", conditions=Conditions(days=3))
        ann.link.close()
        await eventually(lambda: bob.state.remote_status.away)
        bob.plays("d6")
        record_a_win(evening, "ann", "bob", seen_by=["bob"])
        bob.visit.offer(Terms(rules_for("renju"), None, conditions=Conditions(days=7)), "ann")
        await bob.visit.members()
        async with as_a_guest(evening, "ann", (80, 30)) as ann:
            await ann.sees("bob challenges you to Renju", "Reversi, your move", "Won against bob")
            await ann.presses("x")
            await bob.hears("ann has declined")
            await ann.presses("down")
            await ann.sees("The last move was d6", "2 days 23 hours")
            await ann.presses("enter")
            await ann.sees("You have 2 days 23 hours for this move")
            await ann.presses("c 3 enter ctrl+r")
            await ann.sees("Reversi, waiting")
            await ann.presses("down enter")
            await ann.sees("You won", "1662? +162")


async def test_a_challenge_is_listed_once_while_its_maker_changes_their_name(tmp_path):
    async with an_evening(tmp_path) as evening, as_a_guest(evening, "ann") as ann:
        await ann.presses("o enter")
        await eventually(lambda: ann.app._hall.lobby and ann.app._hall.lobby.challenges)
        await ann.presses("a z e d enter")
        await ann.sees("now called zed", "Your offer")
        assert len(ann.app.screen.query_one("#entries").entries) == 1


async def test_the_arrows_scroll_the_chat_as_far_as_its_first_line(tmp_path):
    async with an_evening(tmp_path) as evening:
        for number in range(12):
            ChatLog(evening.hall.club.file).add(StoredLine(LOBBY, None, f"{number}.", time.time()))
        async with as_a_guest(evening, "ann") as ann:
            await ann.sees("Host: 11.")
            assert "Host: 0." not in ann.text
            await ann.presses("@" + " up" * 12)
            await ann.sees("Host: 0.", "Host: 2.")
            await ann.presses("down")
            assert "Host: 0." not in ann.text


async def test_the_chat_keeps_a_readers_place_and_a_footer_that_fits(tmp_path):
    async with an_evening(tmp_path) as evening:
        for number in range(40):
            line = StoredLine(LOBBY, None, f"line {number}.", time.time())
            ChatLog(evening.hall.club.file).add(line)
        async with as_a_guest(evening, "ann") as ann:
            await ann.sees("line 39.")
            await ann.presses("@ up up up")
            shown = [line for line in ann.lines if "line " in line]
            bob = await evening.comes("bob")
            await bob.lobby(lambda lobby: True)
            await bob.visit.chat.say(LOBBY, "news")
            await eventually(lambda: ann.app._hall.chat.lines_in(LOBBY)[-1].text == "news")
            await ann.presses("x")
            assert [line[-30:] for line in ann.lines if "line " in line] == [
                line[-30:] for line in shown
            ]
            await ann.resizes(40, 24)
            await ann.sees("Quit")
            await ann.presses("enter")
            await ann.sees("bob: news")
