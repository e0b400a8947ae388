"""The hall in plain mode. Ann types lines, and the other guests have no front end."""

import asyncio
import re
import time

import pytest

from core.errors import StonehallError
from core.hall.chat.line import LOBBY
from core.hall.chat.log import ChatLog, StoredLine
from core.hall.club.address import Address, note_address
from core.hall.games.conditions import Conditions
from core.hall.games.terms import Terms
from core.hall.tournaments.tournament import Status
from core.rules import aliases
from core.rules.games import rules_for
from core.rules.position import Colour
from core.storage.settings.file import load_settings
from tests.games import eventually
from tests.hall import an_evening, begin
from tests.tournaments import Cup
from tests.tui.host.test_serve import needs_ssh
from tools.terminal import ENTER
from tui.host.reserved_names import reserved_names
from tui.i18n import use_language
from tui.plain.command_words import word_command
from tui.plain.hall import session
from tui.plain.hall.guest_mode import GuestMode
from tui.plain.hall.line_editor import LineEditor
from tui.plain.hall.terms import read_terms
from tui.wording.lobby import describe_terms
from tui.wording.text import cell_width

BELL = "\a"
#: So that a guest's own game needs no engine.
TWO_PEOPLE = '[reversi]\nmode = "two-people"\n'


class Typist:
    """A guest in plain mode, and what has been printed for them since they last waited."""

    def __init__(self, capsys, client, link, user_data):
        self._capsys, self._unread = capsys, ""
        self.client, self.link, self.editor = client, link, LineEditor("utf-8")
        self.task = asyncio.create_task(GuestMode(user_data, client, self.editor).visit())

    def types(self, keys):
        self.editor.feed(keys.encode())

    async def hears(self, text):
        """Wait for a text and the prompt after it, and return all that has come."""

        def has_come():
            self._unread += self._capsys.readouterr().out
            if self.task.done():
                self.task.result()
            after = self._unread.partition(text)[2].replace(BELL, "")
            return text in self._unread and ("\n> " in after or self.task.done())

        await eventually(has_come, lambda: self._unread, seconds=5)
        heard, self._unread = self._unread, ""
        return heard

    async def enters(self, line, answer):
        self.types(line + "\r")
        return await self.hears(answer)


@pytest.fixture
async def evening(tmp_path):
    async with an_evening(tmp_path / "hall", chat_rate=6000) as evening:
        yield evening


@pytest.fixture
async def arrive(evening, capsys):
    typists = []

    async def arrive(settings=TWO_PEOPLE):
        path = evening.hall.register.folders_of("ann").settings
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(settings)
        typists.append(Typist(capsys, *await evening.visit("ann")))
        return typists[-1]

    yield arrive
    for typist in typists:
        typist.editor.close()
        await typist.task


@pytest.fixture
async def bob(evening):
    bob = await evening.comes("bob")
    bob.visit.look_at_lobby(True)
    return bob


@pytest.fixture
async def ann(arrive, bob):
    ann = await arrive()
    await ann.hears("Black to move")
    await ann.enters("lobby", "The lobby: 2 guests, 0 challenges.")
    return ann


def terms(game="tictactoe", colour=Colour.WHITE, **conditions):
    return Terms(rules_for(game), None, colour, conditions=Conditions(**conditions))


async def accepts(friend):
    await eventually(lambda: friend.visit.challenges_received)
    friend.visit.accept(friend.visit.challenges_received[0].id)
    await friend.visit.catch_up()


async def sit_down(ann, bob, game="tictactoe", **conditions):
    """Begin a game in which Ann moves first."""
    bob.visit.offer(terms(game, **conditions), to="ann")
    number = re.search(r"accept (\d+)", await ann.hears("challenges you"))[1]
    await ann.enters(f"accept {number}", "to move (You)")


async def test_a_guest_begins_in_their_own_game_and_finds_it_again(arrive):
    ann = await arrive()
    assert "Type lobby" in await ann.hears("Black to move")
    await ann.enters("f5", "Black plays f5")
    await ann.enters("games", "load 1: Empty")
    assert "Type lobby" in await ann.enters("help", "save N")
    await ann.enters("name Ann Lee", "You are now called Ann Lee.")
    await ann.enters("history", "Played: f5.")
    assert "You go to the lobby" in await ann.enters("who", "You are here as Ann Lee.")
    await ann.enters("d6", "You are at no table")
    await ann.enters("computer", "Resume it?")
    await ann.enters("yes", "White to move")
    await ann.enters("library", "The library.")
    await ann.enters("lobby", "The lobby")
    await ann.enters("quit", "The game is saved")


async def test_a_rated_game_is_played_to_its_end_and_again(ann, bob):
    bob.visit.offer(terms(rated=True), to="ann")
    heard = await ann.hears("Challenge 1: bob challenges you to Tic-tac-toe")
    assert BELL in heard and "rated" in heard
    await ann.enters("accept 1", "X to move (You)")
    await ann.enters("hint", "Hints are off")
    for own, reply in ("14", "25"):
        await ann.enters(own, "O to move (bob)")
        bob.plays(reply)
        heard = await ann.hears(f"O plays {reply}")
        assert BELL in heard and "Careful" not in heard
    await ann.enters("3", "Your rating is now 1662 (provisional), a change of +162.")
    await ann.enters("leaderboard", "Place 2: bob, rated 1338 (provisional) after 1 game.")
    heard = await ann.enters("profile BOB", "Your games against bob: 1 won, 0 drawn, 0 lost.")
    assert "Game 1: Lost to ann" in heard and "gone 1500, 1338" in heard
    await eventually(lambda: ann.client.ratings_of("bob"))
    await ann.enters("who", "Rated 1338 (provisional) in Tic-tac-toe.")
    await ann.enters("rematch", "You ask for a rematch.")
    bob.table.ask_for_rematch()
    await ann.hears("X to move (bob)")
    await ann.enters("resign", "X wins")
    await ann.enters("study", "Type help")
    await ann.enters("lobby", "The lobby")


async def test_an_undo_and_a_draw_need_the_other_players_word(ann, bob):
    await sit_down(ann, bob)
    await ann.enters("decline", "Nothing is asked")
    await ann.enters("5", "O to move")
    await ann.enters("undo", "You ask for an undo.")
    bob.table.decline()
    await ann.hears("Your request for an undo was declined.")
    bob.plays("1")
    await ann.hears("O plays 1")
    bob.table.undo()
    assert BELL in await ann.hears("bob asks for an undo. Type undo to agree, or decline.")
    await ann.enters("undo", "Took back 1 move.")
    bob.table.agree_draw()
    await ann.hears("Type draw to agree")
    await ann.enters("decline", "no longer open")
    await bob.hears("draw was declined")


async def test_leaving_and_coming_back_are_told(ann, bob):
    await sit_down(ann, bob)
    id = bob.table.id
    bob.visit.stand()
    await ann.hears("bob is away, and loses unless back within")
    bob.visit.sit(id)
    await ann.hears("bob is at the table.")
    heard = await ann.enters("lobby", "The lobby")
    assert "lose it unless you are back within 3 minutes. Type join 1" in heard
    await ann.enters("say hello", "closed to you")
    await ann.enters("join", "X to move (You)")
    await ann.enters("5", "X plays 5")


async def test_challenges_are_made_listed_declined_and_withdrawn(ann, bob, evening):
    await ann.enters("seek renju opening rif 10m+5s white rated", "Challenge 1: You offer Renju")
    lobby = await bob.lobby(lambda lobby: lobby.challenges)
    assert lobby.challenges[0].terms.colour is Colour.WHITE
    await ann.enters("accept 1", "your own")
    await ann.enters("withdraw", "Challenge 1 is no longer open.")
    await ann.enters("withdraw", "You have offered no game.")
    bob.visit.offer(terms())
    assert BELL not in await ann.hears("Challenge 2: bob offers")
    await ann.enters("decline 2", "no open challenge to you")
    await ann.enters("join 2", "Type accept 2")
    bob.visit.offer(terms("gomoku"), to="ann")
    await ann.hears("Challenge 3")
    await ann.enters("accept 2", "has been withdrawn")
    await ann.enters("accept", "That needs more")
    await ann.enters("accept 9", "Nothing has the number 9")
    await ann.enters("challenges", "Challenge 3: bob challenges you to Gomoku")
    await ann.enters("decline 3", "no longer open")
    await bob.hears("ann has declined")
    await evening.comes("eve", "bob rated")
    await ann.enters("challenge bob rated", "Put a comma after the name")
    assert ", rated." in await ann.enters("challenge bob, rated", "You offer bob Reversi")
    await ann.enters("challenge adam", "No member is called")


async def test_a_game_is_watched_and_its_players_do_not_hear_the_spectator(ann, bob, evening):
    cy = await evening.comes("cy")
    cy.visit.offer(terms(), to="bob")
    await accepts(bob)
    await eventually(lambda: ann.client.lobby.games)
    await ann.enters("games", "Game 1: bob vs cy: Tic-tac-toe")
    await ann.enters("watch 1", "You are watching.")
    await ann.enters("5", "You are only watching.")
    await ann.enters("say Take the centre", "You say: Take the centre")
    bob.plays("1")
    await ann.hears("O to move (cy)")
    assert bob.visit.chat.lines_in(bob.table.id) == []


async def test_on_arriving_one_hears_what_has_happened_and_what_waits(ann, bob, arrive):
    await sit_down(ann, bob, days=2)
    await ann.enters("lobby", "You leave game 1, which goes on.")
    await sit_down(ann, bob, "reversi", days=3)
    await ann.enters("f5", "White to move (bob)")
    lost, waiting = bob.visit.personal.games
    await ann.enters("quit", "You leave game 2")
    ann.link.close()
    bob.visit.sit(waiting.listing.id)
    await eventually(lambda: bob.table and bob.state.remote_status.away)
    bob.plays("d6")
    await bob.visit.chat.say(bob.table.id, "Your turn")
    bob.visit.sit(lost.listing.id)
    await bob.visit.catch_up()
    bob.table.resign(None)
    bob.visit.offer(terms("renju", days=1), to="ann")
    await bob.visit.catch_up()

    ann = await arrive()
    heard = await ann.hears("The lobby: 2 guests, 1 challenge, 1 game with your move.")
    assert "While you were away: Won against bob" in heard  # Though nobody had moved in it.
    assert re.search("The last move was d6. It is your move, with .* left. A message", heard)
    assert "Challenge 2: bob challenges you to Renju" in heard and BELL in heard
    await ann.enters("join", "Guest bob says: Your turn")
    await ann.enters("c3", "Time left for this move")
    await ann.enters("quit", "which goes on")
    ann.link.close()
    bob.visit.sit(waiting.listing.id)
    await eventually(lambda: bob.table.id == waiting.listing.id and bob.state.remote_status.away)
    bob.table.resign(None)
    await bob.visit.catch_up()
    await (await arrive()).hears("While you were away: Won against bob: Reversi")


async def test_a_slow_game_is_followed_from_ones_own_game(ann, bob):
    await sit_down(ann, bob, "reversi", days=3)
    await ann.enters("f5", "White to move (bob)")
    await ann.enters("computer", "Black to move (Player 1)")
    bob.visit.sit(bob.visit.personal.games[0].listing.id)
    await bob.visit.catch_up()
    bob.table.agree_draw()
    await ann.hears("bob asks for a draw. Type join 1")
    bob.plays("d6")
    assert BELL in await ann.hears("The last move was d6. It is your move")
    await ann.enters("resign", "The lobby")  # It may not be studied, and the visit goes on.
    bob.table.resign(None)
    await ann.hears("A game is over: Won against bob")


async def test_the_end_of_a_game_that_one_never_joined_is_told(ann, bob):
    await ann.enters("challenge bob", "You offer")
    await ann.enters("library", "The library.")
    await accepts(bob)
    await ann.hears("Type join")
    bob.table.resign(None)
    await ann.hears("A game is over")
    await ann.enters("join", "No game waits")


async def test_what_comes_in_mid_line_leaves_the_line_whole(ann, bob):
    ann.types("say good ev")
    await bob.visit.chat.say(LOBBY, "Hello")
    assert await ann.hears("Hello") == "say good ev\nGuest bob says: Hello\n> say good ev"
    await ann.enters("ening", "You say: good evening")


async def test_a_line_that_a_new_game_overtakes_is_not_carried_out(ann, bob):
    await ann.enters("challenge bob tictactoe x", "You offer")
    ann.types("say anyo")
    await accepts(bob)
    heard = await ann.hears("X to move (You)")
    assert BELL in heard and "away" not in heard
    await ann.enters("ne?", "so this was not carried out: say anyone?")
    await ann.enters("say 5", "You say: 5")
    await ann.enters("good luck 5", "put say before it")
    assert [line.text for line in bob.visit.chat.lines_in(bob.table.id)] == ["5"]
    assert bob.moves == ""


@pytest.mark.parametrize("is_slow_game", [False, True])
async def test_a_move_for_one_game_is_never_played_in_another(ann, bob, evening, is_slow_game):
    if is_slow_game:
        await sit_down(ann, await evening.comes("cy"), "reversi", days=3)
    await ann.enters("challenge bob reversi black", "You offer")
    if not is_slow_game:
        await ann.enters("computer", "Black to move")
    await accepts(bob)
    assert BELL in await ann.hears("has begun: You vs bob. Type join")
    await ann.enters("f5", "You are at no table" if is_slow_game else "Black plays f5")
    await ann.enters("join", "Black to move (You)")
    await ann.enters("d3", "White to move (bob)")
    assert bob.moves == "d3"


async def test_a_line_is_not_carried_out_if_the_opponent_has_changed_its_meaning(ann, bob):
    await sit_down(ann, bob)
    await ann.enters("5", "O to move")
    ann.types("9")
    bob.plays("1")
    await ann.hears("O plays 1")
    await ann.enters("", "The game changed while you were typing")
    ann.types("und")
    bob.table.undo()
    await ann.hears("asks for an undo")
    await ann.enters("o", "The game changed while you were typing")
    assert bob.moves == "5 1"


async def test_no_row_of_a_members_line_can_pass_for_the_hosts(ann, bob, evening, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    await bob.visit.chat.say(LOBBY, f"{'_' * 34}The host says: {'好' * 30}\nChallenge 1: end")
    rows = (await ann.hears("end")).splitlines()[1:-1]
    assert len(rows) > 3
    assert all(row.startswith("Guest bob says: ") and cell_width(row) < 50 for row in rows)
    ChatLog(evening.hall.club.file).add(StoredLine(LOBBY, None, "Tea is ready", time.time()))
    await evening.hall.tick()
    await ann.client.catch_up()
    assert (await ann.hears("\nThe host says: Tea is ready")).count("Tea") == 1
    evening.hall.register.reserve(reserved_names())
    for name in ("the host", "管理员"):
        await ann.enters(f"name {name}", "is taken")


async def test_a_member_is_muted_and_heard_again(ann, bob):
    await ann.enters("mute BOB", "You get neither chat nor challenges from bob.")
    await bob.visit.chat.say(LOBBY, "Play me")
    bob.visit.offer(terms())
    await eventually(lambda: ann.client.lobby.challenges)
    assert "bob" not in await ann.enters("challenges", "No challenge is open")
    await ann.enters("chat", "Nothing has been said here.")
    assert "Guest bob says: Play me" in await ann.enters("unmute bob", "You have muted nobody.")


async def test_the_bell_can_be_turned_off(arrive, bob):
    ann = await arrive(TWO_PEOPLE + "[play]\nbell = false\n")
    await ann.hears("Black to move")
    bob.visit.offer(terms(), to="ann")
    assert BELL not in await ann.hears("challenges you")


async def test_a_whole_visit_in_chinese(arrive, bob):
    use_language("zh")
    ann = await arrive()
    await ann.hears("输入「大厅」")
    await ann.enters("大厅", "大厅：")  # noqa: RUF001
    helped = await ann.enters("帮助", "退出")
    assert not re.search(r"[a-z]{4,}", re.sub(r"（[a-z]+）", "", helped))  # noqa: RUF001
    await ann.enters("约战 bob，井字棋 执黑 3天 计分", "撤回 1")  # noqa: RUF001
    await accepts(bob)
    await ann.hears("入座 1")
    await ann.enters("入座１", "剩余时间")
    await ann.enters("说 你好", "你说：你好")  # noqa: RUF001


def test_each_command_has_a_chinese_word_that_no_other_activity_has_taken():
    use_language("zh")
    assert set(session.COMMANDS) == set(aliases.HALL_COMMAND_ALIASES)
    elsewhere = set()
    for table in ("", "STUDY_", "LEARN_", "LIBRARY_"):
        for name, spellings in getattr(aliases, f"{table}COMMAND_ALIASES").items():
            elsewhere |= {name, *spellings.split()}
    for name, spellings in aliases.HALL_COMMAND_ALIASES.items():
        assert word_command(name) in spellings.split()
        if name in session.FROM_ANYWHERE:
            assert not {name, *spellings.split()} & elsewhere


@pytest.mark.parametrize(
    ("text", "described"),
    [
        ("", "Reversi, no clock, casual"),
        ("quick", "is not a term"),
        ("Rated, 5 minutes", "Reversi, clock 5m, rated"),
        ("size 9 gomoku 3 days", "9x9"),
        ("1 day", "Reversi, 1 day a move, casual"),
        ("连珠 开局 五手两打 10分+5秒 执白 计分", "clock 10m+5s, rated"),
        ("balanced", "balanced start"),
        ("tictactoe balanced", "no balanced start"),
        ("5m 2d", "but not both"),
        ("0 days", "1 to 14 days"),
        ("15 days", "1 to 14 days"),
        ("size", "needs a value"),
        ("size 9", "has no option"),
        ("renju opening x", "Choices: "),
    ],
)
def test_terms_are_read_in_any_order(folders, text, described):
    try:
        found = describe_terms(read_terms(text, load_settings(folders.settings), "reversi"))
    except StonehallError as error:
        found = str(error)
    assert described in found


@pytest.mark.parametrize(
    ("chunks", "line"),
    [
        ([b"f6\x7f5"], "f5"),
        ([b"\x7f\x7fab\x15cd\x03say one two \x17three"], "say one three"),
        ([b"f\x1b[D\x1bOP\x00\x04", b"\x1b", b"[1;5", b"C5"], "f5"),
        ([b"\xe5\xa5", b"\xbd\xe5\xa5\xbd\x7f\xff\t!"], "好 !"),
    ],
)
async def test_a_line_is_edited_as_at_any_terminal(chunks, line):
    editor = LineEditor("utf-8")
    for chunk in (*chunks, b"\r\x04"):
        editor.feed(chunk)
    assert list(editor.lines()) == [line]


async def test_a_guest_enters_a_tournament_is_called_and_hears_the_standings(evening, arrive):
    bob, cup, ann = await evening.comes("bob"), Cup(evening, "bob cy"), await arrive()
    await ann.enters("lobby", "The lobby")
    await ann.enters("enter", "Give the tournament's number")
    await evening.hall.tick()
    await ann.hears("Tournament 1, Cup: open for sign-up")
    await ann.enters("enter 2", "Nothing has the number 2")
    await ann.enters("enter", "You have joined")
    await ann.enters("dropout 1", "You have withdrawn from Cup")
    await ann.enters("enter 1", "3 players")
    cup.store.withdraw(1, ["cy"], Status.REMOVED)
    await cup.start()
    await ann.hears("round 1 of 1")
    await ann.enters("pairings", "bob plays ann. Type join 1")
    await eventually(lambda: bob.table)
    await ann.enters("dropout", "Withdraw from the tournament?")
    await ann.enters("no", "You stay in Cup.")
    assert "ann" in cup.now.active
    await ann.enters("dropout", "You forfeit a game")
    await ann.enters("yes", "You have withdrawn from Cup")
    assert "ann" not in cup.now.active
    cup.store.cancel(1)
    await evening.hall.tick()
    assert "called off" in await ann.hears("Cup: cancelled")
    await ann.enters("standings", "1. ann (withdrawn): Points 0")
    await ann.enters("5", "To chat, put say before it")


@needs_ssh
def test_two_guests_chat_play_and_manage_keys_over_ssh(serve, connect):
    host = serve("--max-engines=0")
    ann, bob = (connect(host, name, env={"TERM": "dumb"}) for name in ("ann", "bob"))
    for guest in (ann, bob):
        guest.until("The lobby: ")
    bob.send("say goof\x7fd ev")
    bob.until("> say good ev")
    ann.send("challenge bob tictactoe x rated" + ENTER)
    bob.until("decline 1.\n> say good ev")
    assert BELL.encode() in bob.output
    bob.send(f"ening{ENTER}accept 1{ENTER}")
    ann.until("X to move (You)")
    assert b"Guest bob says: good evening" in ann.output
    ann.send("5" + ENTER)
    bob.until("O to move (You)")
    bob.send(f"1{ENTER}resign{ENTER}")
    ann.until("Your rating is now 1662")
    assert "ann   1662?" in host.command("standings").stdout
    host.command("say", "Well played.")
    bob.until("The host says: Well played.")

    ann.send("enrol" + ENTER)
    ann.until("It works once")
    code = re.search(r"join-[\w-]+", ann.output.decode())[0]
    laptop = connect(host, "laptop", f"-oUser={code}", env={"TERM": "dumb"})
    laptop.until("Welcome back, ann.")
    ann.send(f"keys{ENTER}remove 1{ENTER}remove 2{ENTER}yes{ENTER}")
    laptop.until("removed from its account")
    ann.until("the one in use")
    assert b"Type computer" not in ann.output
    ann.send("computer" + ENTER)
    ann.until("This host runs no engines.")
    ann.send("\x04")
    ann.until_ended()
    assert b"\x1b" not in ann.output and "Traceback" not in host.log


async def test_a_watcher_is_given_the_games_link(evening, arrive, bob):
    note_address(evening.hall.club.file, Address(url="https://club.example"))
    await begin(bob, await evening.comes("cy"), Terms(rules_for("tictactoe"), None, Colour.BLACK))
    ann = await arrive()
    await ann.enters("lobby", "The lobby")
    await ann.enters("games", "to watch")
    await ann.enters("watch 1", "bob")
    await ann.enters("link", f"https://club.example/#table-{bob.table.id}")
