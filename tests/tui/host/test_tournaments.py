"""Tournaments on a guest's screen, in the host's commands, and through the real `ssh`."""

import json
import os

import click

from core.errors import StonehallError
from core.hall.tournaments.tournament import Stage
from tests.games import eventually
from tests.hall import an_evening
from tests.tournaments import Cup, in_its_second_round
from tests.tui.host.test_serve import needs_ssh
from tests.tui.user import as_a_guest
from tools.terminal import DOWN, ENTER
from tui.cli.hall_tournament import tournament
from tui.screens import sharing


async def test_a_member_joins_is_called_plays_and_copies_the_results_by_keyboard(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(sharing, "is_guest", lambda: True)
    async with an_evening(tmp_path) as evening:
        bob, cup = await evening.comes("bob"), Cup(evening, "bob")
        await evening.hall.tick()
        async with as_a_guest(evening, "ann") as ann:
            await ann.sees("Cup: open for sign-up, 1 player.")
            await ann.presses("enter o")
            await ann.sees("Entrants", "You have joined.")
            await cup.start()
            await ann.sees("bob vs You", "Tournament")
            await ann.presses("ctrl+r y")
            await ann.sees("round 1 of 1", "bob plays ann.")
            bob.plays("a1")
            await ann.presses("enter")
            await ann.sees("Your move")
            bob.table.resign(None)
            await ann.sees("You won")
            assert "Rematch" not in ann.text
            await ann.presses("ctrl+r")
            await cup.until(lambda: "ann has won the tournament." in ann.text)
            for key, text in [
                ("1", "1,ann,1500,1,1,1,0,0,0"),
                ("2", "1,bob,ann,0,1,0"),
                ("3", '[Event "Cup, round 1"]'),
            ]:
                await ann.presses(f"w {key}")
                await eventually(lambda text=text: text in ann.app.clipboard)
            assert '[Round "1"]' in ann.app.clipboard
            await ann.presses("escape")
            await ann.sees("Past tournaments")


async def test_a_member_looks_through_the_rounds_and_withdraws_by_mouse_in_a_small_window(tmp_path):
    async with an_evening(tmp_path) as evening:
        cup = await in_its_second_round(evening)
        async with as_a_guest(evening, "cy", (30, 16)) as cy:
            await cy.sees("2026")
            await cy.clicks("Show")
            await cy.sees("Round 2", "cy has a bye.")
            await cy.clicks("←")
            await cy.sees("Round 1", "½–½")
            await cy.clicks("Standings")
            await cy.sees("1. bob")
            await cy.clicks("Withdraw")
            await cy.sees("You forfeit")
            await cy.clicks("Withdraw (y)")
            await cy.sees("cy (withdrawn)", "Join")
            await cy.clicks("Pairings")
            await cy.clicks("→")
            await cy.sees("Round 2")
            await cy.clicks("eve vs dee")
            await cy.clicks("Watch")
            await eventually(lambda: cy.app.table)
            cup.store.cancel(cup.number)
            await cup.until(lambda: "has been called" in cy.text)
            await cy.sees("Standings")


async def test_the_hosts_commands_run_a_tournament_and_refuse_what_cannot_be(
    folders, capfdbinary, monkeypatch
):
    def says(line):
        try:
            tournament.main(line.split(), standalone_mode=False)
        except (StonehallError, click.ClickException) as error:
            return f"refused: {error}"
        return b"".join(capfdbinary.readouterr()).decode()

    def check(*cases):
        for line, text in cases:
            assert text in says(line), line

    monkeypatch.setattr(os, "umask", lambda mask: 0)
    async with an_evening(folders.data / "hall") as evening:
        friends = {name: await evening.comes(name) for name in ("ann", "bob", "cy", "di", "eve")}
        evening.hall.club.accounts.set_banned("eve", True)
        check(
            ("list", "no tournament yet"),
            (f"create {'x' * 41} reversi", "1 to 40 characters"),
            ("create A reversi --days 1 --clock 5m", "either --days or --clock"),
            ("create A reversi --system round-robin --rounds 3", "number of players decides"),
            ("create A reversi --places 6 --rounds 4", "6 players can have 3 rounds"),
            ("create A tictactoe --balanced", "refused"),
            ("create A reversi --break nan", "not a number"),
            ("create =Spring tictactoe --rounds 4 --break 0", "Swiss, 4 rounds: Tic-tac-toe"),
            ("start Autumn", "no tournament 'Autumn'"),
            ("start 1", "needs two players"),
            ("enter 1 ann eve", "eve is banned"),
            ("enter =spring ann bob cy", "3 players"),
            ("result 1 ann win", "Round 1 has not been paired"),
            ("start 1", "3 players can have 3 rounds"),
            ("start 1 --rounds 2", "round 1 of 2"),
            ("start 1", "has begun"),
        )
        cup = Cup(evening, number=1)
        await evening.hall.tick()
        check(("result 1 cy win", "cy has no game in round 1"), ("enter 1 di", "4 players"))
        await cup.play_round(friends)
        check(
            ("withdraw 1 eve", "eve is not in"),
            ("withdraw 1 bob", "bob is out of =Spring"),
            ("result 1 ann forfeit", "cy has won against ann by forfeit"),
        )
        await cup.until(lambda: cup.now.stage is Stage.FINISHED)
    check(
        ("result 1 bob draw --round 1", "ann has drawn with bob"),
        ("pairings 1", "Round 1\n  ann has drawn with bob.\n  cy has a bye, for a point.\n"),
        ("pairings 1 --round 1 --csv", "1,ann,bob,0.5,0.5,1\n1,cy,,1,0,0\n"),
        ("standings 1", "1.  cy                    2         4"),
        ("standings 1 --csv --json", "either --csv or --json"),
        ("export 1 --to sgf", "EV[=Spring, round 1]"),
        ("export 1 --to ggf", "refused"),
        ("cancel 1", "is over"),
    )
    rows = map(json.loads, says("standings 1 --json").splitlines())
    points = {row["name"]: row["points"] for row in rows}
    assert points == {"cy": 2, "di": 1, "ann": 0.5, "bob": 0.5}
    assert json.loads(says("list --json"))["stage"] == "finished"


@needs_ssh
def test_a_tournaments_limits_hold_for_guests_who_come_by_ssh(serve, connect, tmp_path):
    def host_runs(line):
        done = host.command("tournament", *line.split())
        assert done.returncode == 0, done.stderr

    (tmp_path / "host/hall/guests").mkdir(parents=True)
    for name in ("cy", "di"):  # Members who will not come.
        content = json.dumps({"format": 1, "names": [name]})
        (tmp_path / f"host/hall/guests/{name}.json").write_text(content)
    host = serve("--max-engines=0", "--max-return-time=0.2", "--max-chat-rate=1")
    ann, bob = connect(host, "ann"), connect(host, "bob")
    host_runs("create Cup tictactoe --system round-robin --places 3 --break 600")
    host_runs("enter Cup cy di")
    for guest, answer in ((ann, "You have joined"), (bob, "All 3 places are taken")):
        guest.until("2 players" if guest is ann else "3 players")
        guest.send(ENTER + "o")
        guest.until(answer)
    bob.send(5 * (DOWN + "o"))  # A key that repeats would count as held.
    bob.until("Not so fast")
    host_runs("start Cup")
    ann.until("You won")
    bob.until(lambda: "round 1 of 3" in bob.text and "Join" not in bob.text)
    ann.send("\x12")
    ann.until("The next round begins in")
    host_runs("withdraw Cup ann")
    ann.until("The host has taken you out")
    assert "Join" not in ann.text and "Traceback" not in host.log
