"""A short run of the drill, on the hall as it is and on one that has faults."""

import pytest

from core.hall.games.archive import GameArchive
from core.hall.ratings.results import Results
from tools import tournament_drill
from tools.tournament_drill import AIMS, FAULTS, drill

pytestmark = [
    pytest.mark.posix,
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore:This process .* is multi-threaded"),
]


@pytest.fixture(autouse=True)
def few_players(monkeypatch):
    monkeypatch.setattr(tournament_drill, "PLAYERS", tournament_drill.PLAYERS[:4])


def faults_in(counts):
    return {fault for fault in FAULTS if counts[fault]}


def test_nothing_is_lost_or_doubled_by_a_kill_after_any_step(tmp_path):
    counts = drill(tmp_path, kills=1, aimed=len(AIMS), seed=1, resigning=0.5)
    assert counts["games"] >= 4 and not faults_in(counts)


def test_the_drill_finds_moves_that_are_not_saved_and_results_that_count_twice(
    tmp_path, monkeypatch
):
    keep, record = GameArchive.keep, Results.record

    def keep_only_starts_and_ends(archive, id, save, seen_by):
        if save.game.outcome or not save.game.history:
            keep(archive, id, save, seen_by)

    def record_anew(results, id, save, seen_by):
        record(results, f"{id} again" if results.save_of(id) else id, save, seen_by)

    monkeypatch.setattr(GameArchive, "keep", keep_only_starts_and_ends)
    monkeypatch.setattr(Results, "record", record_anew)
    monkeypatch.setattr(tournament_drill, "AIMS", [(Results, "record", lambda *arguments: True)])
    counts = drill(tmp_path, kills=0, aimed=1, seed=1, resigning=0.5)
    assert faults_in(counts) >= {"lost_moves", "wrong_results", "wrong_ratings"}
