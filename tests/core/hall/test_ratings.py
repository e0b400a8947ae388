import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import StonehallError
from core.hall.games import archive
from core.hall.games.conditions import Conditions
from core.hall.ratings.glicko import Rating, after_games, after_idle
from core.hall.ratings.profile import Tally, ranked
from core.rules.position import Colour
from tests.games import eventually, words
from tests.hall import an_evening, play, record_a_win

RATED = Conditions(rated=True)
X_WINS = "5 2 1 3 9"


def test_the_example_in_glickmans_paper():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    after = after_games(Rating(1500, 200, 0.06), games)
    assert after.points == pytest.approx(1464.06, abs=0.01)
    assert after.deviation == pytest.approx(151.52, abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


ratings = st.builds(Rating, st.floats(0, 3500), st.floats(20, 350), st.floats(0.03, 0.2))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(ratings, ratings)
def test_a_win_gains_and_a_loss_costs_and_a_draw_lies_between(rating, opponent):
    lost, drew, won = (after_games(rating, [(opponent, score)]) for score in (0, 0.5, 1))
    assert lost.points < rating.points < won.points
    assert lost.points < drew.points < won.points


def test_a_rating_grows_uncertain_without_games_up_to_that_of_a_newcomer():
    settled = Rating(1700, 60, 0.06)
    assert after_idle(settled, 0) == settled
    assert after_idle(settled, 52).deviation == pytest.approx(96.17, abs=0.01)
    assert after_idle(settled, 10_000) == Rating(1700, 350, 0.06)


def ratings_in(evening, game="tictactoe"):
    shown = (evening.hall.results.ratings_of(guest).get(game) for guest in ("ann", "bob"))
    return [rating and (str(rating), rating.games) for rating in shown]


AFTER_ONE_WIN = [("1662?", 1), ("1338?", 1)]


async def test_a_rated_game_changes_both_ratings_in_that_game_alone(tmp_path):
    async with an_evening(tmp_path) as evening:
        ann, bob = await evening.pair("tictactoe", moves=X_WINS, conditions=RATED)
        assert ratings_in(evening) == AFTER_ONE_WIN
        assert ratings_in(evening, "reversi") == [None, None]
        assert [change for _, change in bob.table.ratings] == [162, -162]
        lobby = await ann.lobby(lambda lobby: lobby.ratings["bob"])
        assert str(lobby.ratings["bob"]["tictactoe"]) == "1338?"
        ann.table.ask_for_rematch()
        bob.table.ask_for_rematch()
        await eventually(lambda: ann.moves == "")
        assert ann.table.conditions == RATED


async def test_a_swap_gives_the_win_to_the_seat_and_not_to_the_colour(tmp_path):
    async with an_evening(tmp_path) as evening:
        moves = "h8 h9 i9 swap j9"
        ann, bob = await evening.pair("gomoku", moves=moves, conditions=RATED, opening="swap")
        bob.table.resign(bob.table.resigning_seat)
        await eventually(lambda: ann.state.game.outcome)
        assert ann.state.game.outcome.winner is Colour.WHITE
        assert ratings_in(evening, "gomoku") == AFTER_ONE_WIN


@pytest.mark.parametrize(("conditions", "moves"), [(Conditions(), "5 2"), (RATED, "5")])
async def test_a_casual_game_or_one_in_which_a_player_never_moved_is_not_rated(
    tmp_path, conditions, moves
):
    async with an_evening(tmp_path) as evening:
        ann, bob = await evening.pair("tictactoe", moves=moves, conditions=conditions)
        bob.table.resign(bob.table.resigning_seat)
        await eventually(lambda: ann.state.game.outcome)
        assert ratings_in(evening) == [None, None]
        (played,) = (await ann.visit.profile("ann", "tictactoe")).recent
        assert (played.opponent, played.score, played.change) == ("bob", 1, None)


@pytest.mark.parametrize("step", ["Results.record", "GameArchive._copy_to_libraries", "delete"])
async def test_a_result_counts_once_whichever_step_the_server_does_not_reach(
    tmp_path, monkeypatch, step
):
    def fail(*arguments):
        raise OSError(5, "Input/output error")

    async with an_evening(tmp_path) as evening:
        with monkeypatch.context() as patch:
            patch.setattr(f"{archive.__name__}.{step}", fail)
            await evening.pair("tictactoe", moves=X_WINS, conditions=RATED)
    assert len(list(tmp_path.glob("games/*"))) == 1
    for _restart in range(2):
        async with an_evening(tmp_path) as evening:
            assert ratings_in(evening) == AFTER_ONE_WIN
    assert not list(tmp_path.glob("games/*"))
    assert len(list(tmp_path.glob("guests/*/finished/hall-*"))) == 2


async def test_a_backup_with_a_game_in_play_and_its_result_has_the_finished_game(tmp_path):
    async with an_evening(tmp_path / "hall") as evening:
        ann, bob = await evening.pair("tictactoe", moves="5 2", conditions=RATED)
        shutil.copytree(tmp_path / "hall", tmp_path / "backup")
        await play(ann, bob, "1 3 9")
        shutil.copy(tmp_path / "hall/club.sqlite", tmp_path / "backup")
    async with an_evening(tmp_path / "backup") as evening:
        assert (list(evening.hall.tables), ratings_in(evening)) == ([], AFTER_ONE_WIN)
    assert len(list(tmp_path.glob("backup/guests/*/finished/hall-*"))) == 2


async def test_a_result_waits_while_the_clubs_file_is_locked(tmp_path, monkeypatch, caplog):
    def connect(path, timeout, **options):
        waits.append(timeout)
        return real_connect(path, 0, **options)

    waits, real_connect = [], sqlite3.connect
    async with an_evening(tmp_path) as evening:
        ann, bob = await evening.pair("tictactoe", moves="5 2 1 3", conditions=RATED)
        with closing(sqlite3.connect(tmp_path / "club.sqlite")) as other:
            other.execute("BEGIN EXCLUSIVE")
            monkeypatch.setattr(sqlite3, "connect", connect)
            await play(ann, bob, "9")
            assert "on the host" in str(ann.state.remote_status.unsaved)
            assert str(tmp_path) not in str(ann.state.remote_status.unsaved)
            with pytest.raises(StonehallError, match=r"^The club's records cannot be used"):
                await ann.visit.members()
            for _ in range(3):
                await evening.hall.tick()
            monkeypatch.undo()
        assert sum(map(bool, waits)) == 2  # The first read, and the first write.
        assert caplog.text.count("cannot be saved") == 1
        await evening.hall.tick()
        await eventually(lambda: not ann.state.remote_status.unsaved)
        assert ratings_in(evening) == AFTER_ONE_WIN


async def test_the_leaderboard_and_a_profile_follow_the_results(tmp_path):
    async with an_evening(tmp_path) as evening:
        ann, _, _, _ = [await evening.comes(name) for name in ("ann", "bob", "cy", "eve")]
        for pair in ("ann bob", "bob ann", "bob cy", "bob ann", "eve bob"):
            record_a_win(evening, *pair.split())
        evening.hall.club.accounts.set_banned("eve", True)
        members = await ann.visit.members()
        assert [member.name for member in ranked(members, "tictactoe")] == ["bob", "ann", "cy"]
        profile = await ann.visit.profile("BOB", "tictactoe")
        assert (profile.tally, profile.head_to_head) == (Tally(3, 0, 2), Tally(1, 0, 2))
        assert [game.opponent for game in profile.recent] == ["eve", "ann", "cy", "ann", "ann"]
        assert profile.history[:2] == [1500, 1338]
        assert profile.history[-1] == profile.ratings["tictactoe"].points
        assert profile.history[-1] == 1500 + sum(game.change for game in profile.recent)
        ann.visit.sit(profile.recent[0].id)
        await eventually(lambda: ann.table)
        assert (words(ann.state.game), ann.state.game.setup.is_watched) == (X_WINS, True)
        with pytest.raises(StonehallError, match="No member is called 'dee'"):
            await ann.visit.profile("dee", "tictactoe")


async def test_a_settled_rating_is_provisional_again_after_years_away(tmp_path):
    async with an_evening(tmp_path) as evening:
        long_ago = datetime.now(UTC) - timedelta(weeks=200)
        for when, first, second in ((long_ago, "ann", "bob"), (datetime.now(UTC), "cy", "dee")):
            for _ in range(8):
                record_a_win(evening, first, second, when)
                record_a_win(evening, second, first, when)
        shown = [evening.hall.results.ratings_of(guest)["tictactoe"] for guest in ("ann", "cy")]
        assert [rating.is_provisional for rating in shown] == [True, False]
