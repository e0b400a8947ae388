"""The limits and permissions of chat, challenges and slow games, with the real `ssh`."""

import pytest

from tools import ssh
from tools.terminal import DOWN, ENTER, RIGHT, UP, control
from tui.terminal.window_title import RESTORE_TITLE

pytestmark = pytest.mark.skipif(not ssh.INSTALLED, reason="OpenSSH is not installed")
ESCAPE = "\x1b"


def leaves_the_chat(terminal):
    terminal.send(ESCAPE)
    terminal.until("Chat (@)")


def is_alerted(terminal, title):
    """Wait for the bell, and for the window's title."""
    terminal.until(lambda: b"\a" in terminal.output and terminal.screen.title == title)


def test_a_line_is_limited_in_length_and_rate_and_a_member_can_be_muted(serve, connect):
    host = serve("--max-chat-rate=1")
    ann, bob = (connect(host, name) for name in ("ann", "bob"))
    ann.until("2 guests")
    ann.send("@" + "word " * 39 + "ends.past" + ENTER)
    bob.until("ends.")
    assert "past" not in bob.text
    ann.send(ENTER.join(("[/b]", "two", "three", "four", "five", "")))
    ann.until("Not so fast")
    bob.until("ann: four")
    assert ("ann: [/b]" in bob.text, "five" in bob.text) == (True, False)
    bob.send("g")
    bob.until("2 members")
    bob.send(UP + "8")
    bob.until("Unmute")
    bob.send(ESCAPE)
    bob.until("Chat (@)")
    assert "ann:" not in bob.text


def test_a_challenge_rings_for_its_member_alone_and_a_spectator_is_not_heard(serve, connect):
    host = serve("--max-slow-games=1")
    ann, bob, cy = (connect(host, name) for name in ("ann", "bob", "cy"))
    ann.until("3 guests")
    bob.until("3 guests")
    ann.send("g")
    ann.until("3 members")
    ann.send(DOWN + "o" + DOWN * 2 + RIGHT + DOWN * 2 + RIGHT + DOWN + RIGHT + ENTER)
    is_alerted(bob, "1 challenge - Stonehall")
    bob.until("ann challenges you to Reversi, 1 day a move, rated")
    ann.until("You, to bob")
    ann.send("o" + ENTER)
    ann.until("allows you 1 slow game")
    cy.until("None yet. Offer a game")
    bob.send(ENTER)
    is_alerted(ann, "Your move - Stonehall")
    cy.until("Watch (Enter)")
    cy.send(ENTER)
    cy.until("1 watching")
    ann.send(DOWN + ENTER)
    ann.until("Your move (Black)")
    ann.send("@see \x1bf5" + ENTER)  # Alt+f.
    ann.send("so\x1b[200~\x1b[1m\tf5\r\nc4\r\x1b[201~" + ENTER)
    bob.until("ann: so?[1m f5 c4")
    assert ("ann: see f5" in bob.text, bob.moves) == (True, [])
    cy.send("@try f5" + ENTER)
    cy.until("cy (watching): try f5")
    bob.send("@hello" + ENTER)
    bob.until("bob: hello")
    assert "try f5" not in bob.text
    leaves_the_chat(bob)
    bob.send(control("g") + "y")
    bob.until("try f5")
    bob.send(control("q"))
    bob.until(lambda: RESTORE_TITLE.encode() in bob.output)
    assert b"\a" not in cy.output
