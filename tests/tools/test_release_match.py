import subprocess
import sys
from pathlib import Path

import pytest

from core import StonehallError
from core.players.catalogue import RANDOM
from core.players.match import play_match
from core.protocols.external_engine import ExternalEngineConfig
from core.strategies.limits import Limits
from tests.games import REVERSI
from tools.best_client import AskedByBest
from tools.release_match import openings_for
from tools.terminal import STONEHALL


def test_the_first_openings_can_be_skipped_and_none_is_used_twice(tmp_path):
    path = tmp_path / "openings"
    path.write_text("f5\n# a comment\nd3\nc4\ne6\n")
    assert openings_for(REVERSI, path, skip=1, games=3) == ["d3", "c4"]
    with pytest.raises(StonehallError, match="need 2 openings"):
        openings_for(REVERSI, path, skip=3, games=3)


@pytest.mark.slow
def test_against_itself_a_pair_is_even():
    tool = [sys.executable, "-m", "tools.release_match", Path(STONEHALL).parent, "reversi"]
    output = subprocess.check_output(
        [*tool, "--strategy=hybrid", "--games=2"], cwd=Path(__file__).parents[2], text=True
    )
    assert "checkout-hybrid against release-hybrid" in output
    assert "Score 50.0%" in output
    assert "Seconds a move" in output


def test_asked_by_best_a_strategy_plays_as_it_does_here_with_that_seed(monkeypatch):
    def second_game(first):
        _, game = play_match(REVERSI, (first, RANDOM), 2, seed=0, limits=Limits())
        return [entry.action for entry in game.history]

    monkeypatch.setattr("tools.best_client._GAMES_A_SEED", 1)
    command = (STONEHALL, "best", "reversi", "--strategy=random")
    asked = AskedByBest.of(ExternalEngineConfig("asked", command, "gtp", "reversi"))
    assert second_game(asked) == second_game(RANDOM)
