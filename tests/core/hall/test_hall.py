import asyncio
import shutil

import psutil
import pytest

from core.errors import StonehallError
from core.game.setup import Seat
from core.hall.engines import pool as engine_pool
from core.hall.games.terms import Terms
from core.hall.lobby.lobby import Activity
from core.hall.members.register import Register
from core.players.engine_client import Progress, WorkerFailed
from core.protocols.external_engine import ExternalEngineConfig
from core.rules.games import rules_for
from core.storage.library.library import Library
from core.strategies.limits import Limits
from core.table.request import Request
from tests.games import DATA, eventually, game_of, rows_game
from tests.hall import an_evening, play


def summaries(evening, name):
    library = Library(evening.hall.register.folders_of(name))
    library.scan()
    list(library.catch_up())
    return [(summary.opponent, summary.result) for summary in library.stream()]


async def test_a_game_is_watched_and_goes_into_both_libraries_and_a_rematch_swaps(tmp_path):
    async with an_evening(tmp_path) as evening:
        ann, bob = await evening.pair("tictactoe", moves="5 2 1")
        cy = await evening.comes("cy")
        lobby = await cy.lobby(lambda lobby: lobby.games)
        assert lobby.here == {
            "ann": Activity.PLAYING,
            "bob": Activity.PLAYING,
            "cy": Activity.IN_THE_LOBBY,
        }
        cy.visit.sit(lobby.games[0].id)
        await eventually(lambda: cy.moves == "5 2 1" and ann.state.remote_status.watchers == 1)
        for friend, reason in ((cy, "only watching"), (ann, "moved on")):
            friend.link.send("play", table=ann.table.id, action="9", seen=3)
            await friend.hears(reason)
        bob.plays("5")
        await bob.hears("occupied")
        await play(ann, bob, "3 9")
        await eventually(lambda: cy.state.game.outcome)
        assert [summaries(evening, name) for name in ("ann", "bob", "cy")] == [
            [("bob", "won")],
            [("ann", "lost")],
            [],
        ]
        assert not list((tmp_path / "games").iterdir())
        ann.table.ask_for_rematch()
        await bob.hears("rematch?")
        bob.table.ask_for_rematch()
        await eventually(lambda: ann.moves == bob.moves == "")
        assert bob.state.game.player_to_move.is_person


async def test_a_challenge_ends_when_withdrawn_or_left_and_is_not_ones_own_to_take(tmp_path):
    async with an_evening(tmp_path) as evening:
        ann, bob = await evening.comes("ann"), await evening.comes("bob")
        for end in (ann.visit.withdraw, ann.link.close):
            terms = Terms(rules_for("renju", {"opening": "rif"}), None)
            ann.visit.offer(terms)
            (challenge,) = (await bob.lobby(lambda lobby: lobby.challenges)).challenges
            assert (challenge.names, challenge.terms) == (("ann",), terms)
            ann.visit.accept(challenge.id)
            await ann.hears("your own")
            end()
            await bob.lobby(lambda lobby: not lobby.challenges)
            bob.visit.accept(challenge.id)
            await bob.hears("withdrawn")


async def test_undo_and_draws_need_consent_and_there_are_no_hints(tmp_path):
    async with an_evening(tmp_path) as evening:
        ann, bob = await evening.pair(moves="f5 d6")
        for _ in range(2):
            ann.table.undo()
        await eventually(lambda: bob.state.asked_of_me is Request.UNDO)
        bob.table.decline()
        await ann.hears("was declined")
        ann.table.undo()
        await ann.hears("has been declined")
        bob.table.agree_draw()
        await eventually(lambda: ann.state.asked_of_me is Request.DRAW)
        await play(ann, bob, "c3")
        assert (ann.moves, ann.state.asked_of_me) == ("f5 d6 c3", None)
        bob.table.undo()
        await eventually(lambda: ann.state.asked_of_me)
        ann.table.undo()
        await eventually(lambda: ann.moves == bob.moves == "f5")
        ann.table.give_hint()
        await ann.hears("Hints are off")
        with pytest.raises(WorkerFailed, match="off while you play a person"):
            await ann.visit.engine_client.analyse(ann.state.game, Limits(), Progress(), 1)
        ann.table.agree_draw()
        bob.table.agree_draw()
        await eventually(lambda: ann.moves == "f5 draw")


async def test_a_swap_takes_the_colour_and_not_the_seat(tmp_path):
    async with an_evening(tmp_path) as evening:
        ann, bob = await evening.pair("gomoku", moves="h8 h9 i9 swap j9", opening="swap")
        assert [entry.seat for entry in ann.state.game.history] == [0, 1, 0, 1, 0]
        bob.table.resign(bob.table.resigning_seat)
        await eventually(lambda: ann.state.game.outcome)
        assert summaries(evening, "ann") == [("bob", "won")]


async def test_who_comes_back_in_time_plays_on_and_who_does_not_loses(tmp_path):
    async with an_evening(tmp_path, return_time=1.5) as evening:
        ann, bob = await evening.pair(moves="f5")
        bob.link.close()
        await eventually(lambda: ann.state.remote_status.loses_at)
        bob = await evening.comes("bob")
        bob.visit.sit(bob.visit.games[0].id)
        await eventually(lambda: bob.table and not ann.state.remote_status.loses_at)
        assert [
            evening.hall.waits_for_a_move(connection) for connection in evening.hall.connections
        ] == [
            True,
            False,
        ]
        await play(ann, bob, "d6")
        bob.visit.stand()
        await bob.hears("0 against ann")
        await eventually(lambda: ann.state.game.outcome)
        assert (ann.state.game.outcome.reason, summaries(evening, "bob")) == (
            "White left",
            [("ann", "lost")],
        )


async def test_a_flag_falls_at_the_servers_table(tmp_path):
    async with an_evening(tmp_path) as evening:
        ann, _ = await evening.pair(clock="1s")
        await eventually(lambda: ann.moves == "timeout")
        assert ann.state.time_left(Seat.FIRST) == 0


async def test_a_hall_of_format_1_opens_paused_and_a_damaged_file_hides_nothing(tmp_path, caplog):
    shutil.copytree(DATA / "hall-1", tmp_path, dirs_exist_ok=True)
    for damaged in ("games/bad.json", "guests/cy.json"):
        (tmp_path / damaged).write_text("{")
    async with an_evening(tmp_path) as evening:
        ann, bob, cy = [await evening.comes(name) for name in ("ann", "bob", "cy")]
        assert (ann.visit.name, cy.visit.name, len(caplog.records)) == ("Änn", "guest cy", 2)
        ann.visit.sit(ann.visit.games[0].id)
        await eventually(lambda: ann.moves == "f5 d6")
        assert (ann.state.stopwatch.seconds, ann.state.stopwatch.running_since) == (4.5, None)
        ann.plays("c3")
        await ann.hears("paused")
        bob.visit.sit(ann.table.id)
        await eventually(lambda: bob.table and ann.state.stopwatch.running_since)
        await play(ann, bob, "c3")
    assert (
        (tmp_path / "games/bad.json").read_text()
        == (tmp_path / "guests/cy.json").read_text()
        == "{"
    )


@pytest.mark.posix
async def test_a_failing_disk_is_shown_and_the_game_is_filed_once_it_works(tmp_path):
    async with an_evening(tmp_path) as evening:
        ann, bob = await evening.pair("tictactoe", moves="5 2 1 3")
        obstacle = tmp_path / "guests/bob/finished"
        obstacle.touch()
        await play(ann, bob, "9")
        assert "file exists" in str(ann.state.remote_status.unsaved)
        obstacle.unlink()
        await evening.hall.tick()
        await eventually(lambda: not ann.state.remote_status.unsaved)
        assert summaries(evening, "bob") == [("ann", "lost")]


async def test_a_guest_whose_disk_is_full_begins_no_game(tmp_path):
    async with an_evening(tmp_path, disk=0.01) as evening:
        ann = await evening.comes("ann")
        (tmp_path / "guests/ann/junk").write_bytes(bytes(20_000))
        ann.visit.offer(Terms(rules_for("reversi"), None))
        await ann.hears("your 0.01 MB on this host are full")


@pytest.mark.parametrize(
    "wish",
    [
        *("Alice", "ALICE", "aIice", "a1ice", "al ice", "ali-ce", "Alíce", "old"),
        *("\u0430lice", "\u0391LICE", "\uff41lice", "al\u034fice", "alice\u3164", "ali\u200bce"),
        *("You", "level 3", "MASTER", "", "x" * 17, "a\x1b[31m", "[/b]", "\u202ebob", "-bob"),
    ],
)
def test_no_name_can_pass_for_another_or_is_more_than_text(tmp_path, wish):
    register = Register(tmp_path, 9)
    register.admit("a", "old")
    register.rename("a", "alice")
    register.admit("b", "bob")
    with pytest.raises(StonehallError, match=r"is taken|A name"):
        Register(tmp_path, 9).rename("b", wish)


def test_a_user_name_is_only_a_suggestion(tmp_path):
    register = Register(tmp_path, 5)
    for id, user in zip("abcde", ("root", "root", "\x1b[m", "master", "王小明"), strict=True):
        register.admit(id, user)
    register.rename("a", "  Zoé  O'Neil ")
    assert not register.admit("a", "other")
    assert list(map(register.name_of, "abcde")) == ["Zoé O'Neil", "root2", "m", "master2", "王小明"]
    with pytest.raises(StonehallError, match="no new guests"):
        register.admit("f", "late")


@pytest.mark.posix
async def test_engines_start_when_needed_and_keep_to_the_hosts_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(engine_pool, "_UNNOTICED_WAIT", 0)
    before = set(psutil.Process().children())
    async with an_evening(tmp_path, engine_time=0.2) as evening:
        ann, bob = await evening.comes("ann"), await evening.comes("bob")
        assert set(psutil.Process().children()) <= before
        game, loading = rows_game("gomoku", "h8", white="search"), []
        await asyncio.gather(
            ann.visit.engine_client.choose(game, Limits(3600), Progress()),
            bob.visit.engine_client.choose(game, Limits(0.01), Progress(loading=loading.append)),
        )
        await ann.hears("gives an engine 0.2 s")
        await bob.hears("runs 1 at a time")
        (worker,) = set(psutil.Process().children()) - before
        assert (loading, worker.nice()) == ([True, False], 19)
        own = ExternalEngineConfig(
            "mine", ("touch", str(tmp_path / "ran")), "gtp", "reversi", str(tmp_path)
        )
        with pytest.raises(WorkerFailed, match="not a Reversi strategy"):
            await ann.visit.engine_client.choose(
                game_of("f5", white="mine"), Limits(), Progress(), [own]
            )
    assert not worker.is_running()


@pytest.mark.parametrize(
    ("rules", "reason"),
    [({"engines": 0}, "runs no engines"), ({"engine_memory": 1}, "more than the host's 1 MB")],
)
async def test_an_engine_beyond_the_limits_is_refused(tmp_path, rules, reason):
    async with an_evening(tmp_path, **rules) as evening:
        ann, game = await evening.comes("ann"), rows_game("gomoku", "h8", white="search")
        with pytest.raises(WorkerFailed, match=reason):
            await ann.visit.engine_client.choose(game, Limits(3), Progress())


async def test_no_connection_of_a_player_gets_an_engine_until_the_game_is_over(tmp_path):
    async def engine_says(friend, game):
        with pytest.raises(WorkerFailed) as failure:
            await friend.visit.engine_client.analyse(game, Limits(), Progress(), 1)
        return str(failure.value)

    renju, reversi = rows_game("renju", "h8"), game_of()
    async with an_evening(tmp_path, engines=0) as evening:
        early = await evening.comes("ann")
        ann, bob = await evening.pair("gomoku", moves="h8 h9")
        table = ann.table.id
        ann.visit.stand()
        await eventually(lambda: bob.state.remote_status.away)
        late, watcher = await evening.comes("ann"), await evening.comes("cy")
        for connection in (ann, early, late):
            assert "until your game" in await engine_says(connection, renju)
            assert "runs no engines" in await engine_says(connection, reversi)
            assert connection.visit.refusal_to_study(renju.rules)
            assert not connection.visit.refusal_to_study(reversi.rules)
        watcher.visit.sit(table)
        assert "runs no engines" in await engine_says(watcher, renju)
        bob.table.resign(bob.table.resigning_seat)
        await eventually(lambda: not early.visit.refusal_to_study(renju.rules))
        assert "runs no engines" in await engine_says(early, renju)


async def test_a_challenge_can_have_a_balanced_start_which_no_undo_takes_back(tmp_path):
    async with an_evening(tmp_path) as evening:
        ann, bob = await evening.comes("ann"), await evening.comes("bob")
        ann.visit.offer(Terms(rules_for("reversi"), None, balanced=True))
        (challenge,) = (await bob.lobby(lambda lobby: lobby.challenges)).challenges
        assert challenge.terms.balanced
        bob.visit.accept(challenge.id)
        await eventually(lambda: ann.table and bob.table and not ann.state.remote_status.paused)
        game = ann.state.game
        assert game.setup.balanced
        assert game.setup.given_entries == len(game.history) > 0
        assert ann.moves == bob.moves
        ann.link.send("ask", table=ann.table.id, request=Request.UNDO.name)
        await ann.hears("Nothing to undo")


async def test_a_guests_own_setting_says_whether_a_hint_is_from_the_book(tmp_path, engine):
    async with an_evening(tmp_path) as evening:
        client = (await evening.comes("ann")).visit.engine_client
        for book in (True, False):
            hint = await client.hint(game_of(), Limits(0.01, book=book), Progress(), 1)
            assert hint.from_book is book
