import os
from functools import partial
from itertools import count, islice

import psutil
import pytest

from core import IllegalAction, StonehallError, play_moves, rules_for
from core.players.catalogue import find_opponent
from core.players.executor import open_executor
from core.players.match import play_match
from core.players.sprt import Sprt
from core.strategies.limits import Limits
from tests.games import REVERSI
from tests.tasks import after, touch, until_abandoned, wait_for


@pytest.fixture(scope="module")
def executor():
    with open_executor(2) as executor:
        yield executor


def test_results_come_in_order_if_asked_although_a_later_task_ends_first(executor, tmp_path):
    last = tmp_path / "last"
    tasks = [partial(after, last, 0), partial(abs, 1), partial(touch, last, 2)]
    assert list(executor.results(tasks, in_order=True)) == [0, 1, 2]


def test_otherwise_they_come_as_they_finish(executor, tmp_path):
    go = tmp_path / "go"
    results = executor.results([partial(after, go, 0), partial(abs, 1)], in_order=False)
    assert next(results) == 1
    go.touch()
    assert list(results) == [0]


def test_tasks_are_taken_only_as_they_are_needed(executor):
    endless = (partial(abs, number) for number in count())
    assert list(islice(executor.results(endless, in_order=True), 9)) == list(range(9))


def test_a_tasks_error_keeps_its_class_and_its_reason(executor):
    with pytest.raises(IllegalAction, match="f5 is already occupied") as caught:
        executor.submit(play_moves, REVERSI, "f5 f5").result()
    assert caught.value.reason


def games_of(rules, names, games, **options):
    pair = tuple(find_opponent(rules, name) for name in names)
    return [
        (game.number, game.points, [entry.action for entry in game.history])
        for game in play_match(rules, pair, games, seed=5, limits=Limits(), **options)
    ]


def test_a_match_has_the_same_games_in_any_number_of_processes(executor):
    match = rules_for("renju", {"opening": "swap2"}), ("random", "win-table"), 5
    assert sorted(games_of(*match, executor=executor)) == games_of(*match)


def test_an_sprt_ends_with_the_same_pair_in_any_number_of_processes(executor):
    match, sprt = (REVERSI, ("hybrid", "fewest-flips"), 1000), Sprt(0, 150)
    games = games_of(*match, sprt=sprt)
    assert len(games) in range(10, 100, 2)
    assert games_of(*match, sprt=sprt, executor=executor) == games


def test_a_process_that_ends_is_reported():
    with open_executor(1) as executor, pytest.raises(StonehallError, match="with status 7"):
        executor.submit(os._exit, 7).result()


def test_leaving_the_block_ends_a_running_task_and_drops_the_others(tmp_path):
    with open_executor(1) as executor:
        _, waiting = (executor.submit(until_abandoned, tmp_path) for _ in range(2))
        wait_for(lambda: any(tmp_path.glob("*.pid")))
    (path,) = tmp_path.glob("*.pid")
    assert not psutil.pid_exists(int(path.stem))
    assert waiting.cancelled()


def test_a_cluster_without_dask_names_the_extra(monkeypatch):
    monkeypatch.setattr("core.players.executor.find_spec", lambda name: None)
    with pytest.raises(StonehallError, match=r"\[cluster\]"), open_executor(1, ""):
        pass
