"""The limits and permissions of games, tournaments, keys and shared boards, with the real `ssh`.

A server and a guest take a while to start, so each test tries many. What the host's commands would
do is written straight to the club's file, which is quicker.
"""

import json
import re
import time

from core.files.folders import Folders
from core.game.tree import LONGEST_COMMENT, Tree
from core.hall.chat.line import LOBBY
from core.hall.chat.log import ChatLog, StoredLine
from core.hall.club.accounts import PublicKey
from core.hall.club.club import Club
from core.hall.games.conditions import DAY_SECONDS, Conditions
from core.hall.games.terms import Terms
from core.hall.house_rules import HouseRules
from core.hall.shared_study.limits import MOST_BYTES
from core.hall.tournaments.store import TournamentStore
from core.hall.tournaments.tournament import Entrant, Plan
from core.records.tree_record import TreeRecord
from core.rules.games import rules_for
from core.storage.library.club_database import ClubDatabase
from core.storage.library.club_names import CLUB_GAMES_FILE
from core.storage.studies.studies import Studies
from tests.tui.host.test_serve import needs_ssh, refusal
from tests.tui.host.test_shared_board import F9, takes_the_board
from tools.terminal import END, ENTER, HOME, control

pytestmark = needs_ssh
ESCAPE = "\x1b"


class PlainGuest:
    """A guest in plain mode, in a hall without engines."""

    def __init__(self, connect, host, name, *flags):
        self.terminal = connect(host, name, *flags, size=(300, 24), env={"TERM": "dumb"})
        self._read = 0
        self.hears("The lobby: ")

    def hears(self, pattern):
        """Wait for a pattern in what has come since the last one, and return the match."""
        self.terminal.until(lambda: re.search(pattern, self._unread))
        match = re.search(pattern, self._unread)
        self._read += match.end()
        return match

    def enters(self, line, answer):
        self.terminal.send(line + ENTER)
        return self.hears(answer)

    def accepts(self, challenger, challenge):
        challenger.enters(challenge, "You offer")
        number = self.hears(r"challenges you.*accept (\d+)")[1]
        self.enters(f"accept {number}", "Terms: ")

    @property
    def _unread(self):
        return self.terminal.output.decode(errors="replace")[self._read :]


def test_challenges_the_lobbys_chat_and_joining_a_tournament(serve, connect, tmp_path):
    (tmp_path / "host/hall/guests").mkdir(parents=True)
    for name in ("di", "eve"):  # Members who will not come.
        content = json.dumps({"format": 1, "names": [name]})
        (tmp_path / f"host/hall/guests/{name}.json").write_text(content)
    host = serve("--max-engines=0", "--max-slow-games=1", "--max-disk=1", "--max-chat-rate=600000")
    store = TournamentStore(Club(host.hall, HouseRules()).file)
    for name, days, players in (("Live", 0, ["di"]), ("Slow", 1, ["di", "eve"])):
        terms = Terms(rules_for("tictactoe"), None, conditions=Conditions(days=days))
        number = store.create(Plan(name, terms)).number
        store.enter(number, [Entrant(player, 1500) for player in players], by_host=True)
    store.start(2, lambda guest: 1500)
    ann, bob, cy = (PlainGuest(connect, host, name) for name in ("ann", "bob", "cy"))

    ann.enters("challenge ann", "cannot challenge yourself")
    ann.enters("challenge di", "di is not here")
    ann.enters("seek 15 days", "1 to 14 days")
    ann.enters("name the host", "is taken")
    ann.enters("say " + "x" * 201, "at most 200 characters")
    ann.enters("mute ann", "cannot mute yourself")
    cy.enters("mute bob", "neither chat nor challenges from bob")
    bob.enters("challenge cy 1 day", "You offer")
    cy.enters("challenges", "No challenge is open")
    bob.enters("withdraw", "no longer open")

    cy.terminal.until(lambda: b"Tournament 1, Live" in cy.terminal.output)
    large_file = host.home_of("cy") / "large"
    large_file.write_bytes(bytes(2**20))
    cy.enters("enter 1", "No new game: .*1 MB")
    large_file.unlink()
    cy.enters("enter 1", "You have joined")
    cy.enters("enter 2", "The tournament has begun")

    bob.accepts(ann, "challenge bob 1 day")
    bob.enters("lobby", "The lobby: ")
    ann.enters("enter 2", "allows you 1 slow game")
    cy.enters("challenge ann 1 day", "You offer")
    number = ann.hears(r"cy challenges you.*accept (\d+)")[1]
    ann.enters(f"accept {number}", "allows you 1 slow game")

    for count in range(5):
        bob.accepts(ann, "challenge bob tictactoe none")
        ann.hears("Terms: ")
        ann.enters("lobby", "The lobby: ")
        if count == 0:
            ann.enters("say Help me", "chat is closed to you")
            cy.enters("say Take the centre", "You say: Take the centre")
            cy.enters("challenge ann", "in the middle of a game")
            ann.enters("chat", "chat is closed to you")
            assert b"Take the centre" not in ann.terminal.output + bob.terminal.output
        bob.enters("lobby", "The lobby: ")  # With both away, the game is paused.
    ann.enters("enter 1", "You have 5 unfinished games")

    store.start(1, lambda guest: 1500)
    cy.hears("Terms: ")
    cy.enters("resign", "wins")
    cy.enters("rematch", "has no rematch")
    cy.terminal.until(lambda: b"Live: finished" in cy.terminal.output)
    cy.enters("enter 1", "The tournament is over")
    assert "Traceback" not in host.log


def test_invitations_keys_and_the_rate_of_challenges(serve, connect):
    def refusal_of(name, code):
        return refusal(host.ssh(name, f"-oUser={code}", "-tt"))

    def new_key_code():
        return ann.enters("enrol", r"(join-[\w-]+)@")[1]

    host = serve("--max-engines=0", "--max-guests=2", "--max-per-key=2", "--max-chat-rate=1")
    club = Club(host.hall, HouseRules())
    for name in ("laptop", "eve"):
        host.key_of(name, listed=False)
    withdrawn, _ = club.invitations.make("Di", 600)
    club.invitations.withdraw("Di")
    eves, _ = club.invitations.make("Eve", 600)
    expired, _ = club.invitations.make("Cy", 0)
    assert "does not work" in refusal_of("eve", expired)
    assert "does not work" in refusal_of("eve", withdrawn)

    ann, bob = (PlainGuest(connect, host, name) for name in ("ann", "bob"))
    assert "takes no new guests" in refusal_of("eve", eves)
    PlainGuest(connect, host, "bob", f"-oUser={eves}").enters("name", "You are here as bob")
    assert club.invitations.find(eves)
    for _line in range(5):
        bob.enters("challenge ann", "You offer")
    bob.enters("challenge ann", "Not so fast")

    code = new_key_code()
    assert "has another account" in refusal_of("bob", code)
    laptop = PlainGuest(connect, host, "laptop", f"-oUser={code}")
    assert "2 connections for one member" in refusal_of("laptop", "ann")
    for name in (f"key{number}" for number in range(3, 11)):
        _, invitation = club.invitations.make("ann", 600, host.home_of("ann").name)
        club.accounts.redeem(invitation, PublicKey(name, name, name))
    ann.enters("enrol", "at most 10 keys")
    ann.enters("keys", "Type enrol")
    ann.enters(f"remove 10{ENTER}yes", "key9")
    code = new_key_code()
    ann.enters(f"remove 4{ENTER}yes{ENTER}keys", "Type enrol")
    assert "does not work" in refusal_of("eve", code)

    host.friends.write_text(host.friends.read_text().splitlines()[1])  # Only Bob's key stays.
    laptop.hears("taken your key off the list")
    assert "Permission denied" in refusal_of("laptop", "ann")
    assert "Traceback" not in host.log


def test_what_runs_out_with_time_a_lifted_ban_and_a_removed_first_key(serve, connect):
    host = serve("--open", "--max-engines=0")
    club = Club(host.hall, HouseRules())
    ann, bob = (PlainGuest(connect, host, name) for name in ("ann", "bob"))
    code = ann.enters("enrol", r"(join-[\w-]+)@")[1]
    assert 14 * 60 < club.invitations.find(code).expires_at - time.time() <= 15 * 60
    club.file.run("UPDATE invitations SET expires_at = expires_at - 15 * 60")
    assert "does not work" in refusal(host.ssh("laptop", f"-oUser={code}", "-tt"))

    club.accounts.set_banned(host.home_of("bob").name, True)
    bob.hears("banned you")
    host.command("unban", "bob").check_returncode()
    code = PlainGuest(connect, host, "bob").enters("enrol", r"(join-[\w-]+)@")[1]
    bob = PlainGuest(connect, host, "laptop", f"-oUser={code}")
    bob.enters("keys", "Type enrol")
    bob.enters(f"remove 1{ENTER}yes{ENTER}keys", "Type enrol")
    assert "has been removed" in refusal(host.ssh("bob", "-tt"))

    chat, now = ChatLog(club.file), time.time()
    chat.add(StoredLine(LOBBY, None, "Too old.", now - 91 * DAY_SECONDS))
    ann.enters("say First.", "You say: First")
    ann.enters("name", "You are here as")  # By now, the line is stored.
    assert [line.text for line in chat.lines_in(LOBBY)] == ["First."]
    for number in range(199):
        chat.add(StoredLine(LOBBY, host.home_of("bob").name, f"Line {number}.", now))
    ann.enters("say Last.", "You say: Last")

    for game in ("reversi", "tictactoe"):
        bob.accepts(ann, f"challenge bob {game} black 1 day")
        bob.enters("lobby", "The lobby: ")
    bob.enters("challenge ann 1 day", "You offer")
    host.kill()
    assert chat.lines_in(LOBBY)[0].text == "Line 0."
    club.file.run("UPDATE challenges SET made_at = made_at - ?", 14 * DAY_SECONDS)
    (path,) = (each for each in host.hall.glob("games/*.json") if "tictactoe" in each.read_text())
    path.write_text(json.dumps(json.loads(path.read_text()) | {"turn_seconds": DAY_SECONDS}))

    host = serve("--open")
    ann = PlainGuest(connect, host, "ann")
    ann.terminal.until(lambda: not (path.exists() or club.file.rows("SELECT 1 FROM challenges")))
    ann.terminal.until("Lost to bob: Tic-tac-toe")
    ann.enters("challenges", "No challenge is open")
    ann.enters("computer reversi", "only once yours against a guest is over")
    assert "Traceback" not in host.log


def a_study_too_large_to_share():
    tree = Tree(rules_for("reversi"))
    node, position = tree.root, tree.start
    for _move in range(MOST_BYTES // LONGEST_COMMENT + 1):
        action = position.legal_actions[0]
        node, position = tree.play(node, action), position.play(action)
        node.comment = "x" * LONGEST_COMMENT
    study = TreeRecord(tree, title="Long")
    return study.as_game(), study


def test_who_may_open_edit_and_watch_a_shared_board_and_use_the_library(serve, connect):
    host = serve("--max-engines=0", "--max-return-time=0.5")
    ann, bob, cy = (connect(host, name) for name in ("ann", "bob", "cy"))
    ann.until("3 guests")
    ann.send("o" + ENTER)
    bob.until("Accept (Enter)")
    bob.send(ENTER)
    cy.until(" vs ")
    cy.send(END)
    cy.until("Watch (Enter)")
    cy.send(ENTER)
    bob.until("1 watching")
    bob.send(control("g") + "y")

    cy.until("Study (v)")
    cy.send(F9 + "@first" + ENTER)  # A spectator cannot open it, so this is said at the table.
    ann.until("cy (watching): first")
    assert "Study together" not in cy.text
    cy.send(ESCAPE)
    cy.until("Chat (@)")
    ann.send(F9)
    for guest in bob, cy:
        guest.until("ann has opened the game")
        guest.send(F9)
        guest.until("Shared board ")
    bob.send("f5" + ENTER)
    cy.until("1. f5 by")
    cy.send("d6" + ENTER + "@second" + ENTER)
    ann.until("cy: second")
    ann.send("f6" + ENTER)
    cy.until("2. f6 by")
    assert "d6" not in ann.text + cy.text
    cy.send(ESCAPE)
    cy.until("Chat (@)")

    cys_second, di = PlainGuest(connect, host, "cy"), PlainGuest(connect, host, "di")
    di.accepts(cys_second, "challenge di tictactoe x")
    cys_second.hears("Terms: ")
    cys_second.enters("5", "X plays 5")
    cy.until("Shared boards are closed to you")
    di.enters("resign", "wins")
    cys_second.hears("wins")
    cys_second.enters("mute ann", "neither chat nor")
    takes_the_board(cy)
    cy.until("it has no text for you")

    ann.send(ESCAPE)
    ann.until("Rematch")
    ann.send(control("r"))
    ann.until("Shared boards")
    ann.send("cj1" + F9)
    ann.until("Shared board ")
    anns_second = connect(host, "ann")
    anns_second.until("Shared boards")
    anns_second.send("cj1" + F9)
    anns_second.until("You have 2 shared boards")
    anns_second.send(10 * (HOME + F9))  # A key that repeats would count as held.
    anns_second.until("Not so fast")

    bob.send(ESCAPE)
    cy.until("This shared board has closed")
    Studies(Folders.under(host.home_of("cy"))).add(*a_study_too_large_to_share())
    cy.send(ESCAPE)
    cy.until("b Library")
    cy.send("b")
    cy.until("Long")
    cy.send(ENTER)
    cy.until("Share (F9)")
    cy.send(F9)
    cy.until("holds at most 2,000 moves")

    club_games = ClubDatabase(host.hall / CLUB_GAMES_FILE, is_read_only=True)
    cy.until(club_games.collections)
    di.enters("library", "The library")
    di.enters(f"limit collection The club{ENTER}remove", "cannot be changed or deleted")
    di.enters("lobby", "The lobby: ")
    di.accepts(cys_second, "challenge di reversi 1 day")
    cy.until("Your games")  # The study has been closed.
    cy.send("b")
    cy.until(lambda: "Long" in cy.text and "You cannot study" not in cy.text)
    cy.send("w")
    cy.until("You cannot study")
    assert "Traceback" not in host.log and not list(host.hall.glob("guests/*/logs/crash.log"))
