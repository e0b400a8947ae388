import json
import os
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.game.clock import Clock
from core.game.game import Ending
from core.game.setup import Seat
from core.storage.save import Save, UnreadableSave, read_save
from core.storage.slots import Slots
from tests.games import BEFORE_A_PASS, DATA, game_of, games, words

GOOD = Save(game_of("f5 d6", white="search-3")).to_bytes()
reusing_a_file = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@reusing_a_file
@given(games(), st.booleans(), st.booleans())
def test_a_save_replays_to_the_same_game(tmp_path, game, markers, resigned):
    game = game.end(Seat.SECOND, Ending.RESIGN) if resigned and not game.outcome else game
    path = tmp_path / "save.json"
    path.write_bytes(Save(game, markers).to_bytes())
    save = read_save(path)
    assert (save.game, save.game.positions, save.markers) == (game, game.positions, markers)


def test_a_save_of_format_1_opens_whole():
    save = read_save(DATA / "format-1.json")
    assert words(save.game) == f"{BEFORE_A_PASS} c1 pass e3"
    assert [player.name for player in save.game.setup.players] == ["human", "search-3"]
    assert (save.markers, save.game.setup.seed) == (False, 2718281828)
    assert save.game.history[0].seconds == 2.5
    assert save.played_at.timestamp() == 1798187400


def test_a_save_of_format_2_opens_whole():
    save = read_save(DATA / "format-2.json")
    game = save.game
    assert words(game) == "h8 h9 i9 swap i8 count:2 stay offer:g7"
    assert game.rules.chosen == {"size": "15", "fouls": "claim", "opening": "soosorv-8"}
    assert (game.setup.clock, game.setup.lot) == (Clock(900, 5), (17, 12))
    assert (game.player_to_move.name, game.time_left(Seat.FIRST)) == ("human", 896)
    assert (save.turn_seconds, save.turn_seconds_at_last_key) == (8.5, 2.25)


def test_a_coached_game_keeps_its_mark_and_no_other_save_has_one():
    save = read_save(DATA / "format-2-coached.json")
    assert (words(save.game), save.game.setup.coached) == ("f5 d6 c4", True)
    assert json.loads(save.to_bytes())["coached"] is True
    assert not read_save(DATA / "format-2.json").game.setup.coached
    assert b"coached" not in GOOD


@pytest.mark.parametrize("value", ["false", 1, None])
def test_a_mark_that_is_neither_true_nor_false_is_refused(tmp_path, value):
    path = tmp_path / "save.json"
    path.write_text(json.dumps(json.loads(GOOD) | {"coached": value}))
    with pytest.raises(UnreadableSave, match="coached"):
        read_save(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_went_through_an_editor_still_opens(tmp_path, encoding):
    text = json.dumps(json.loads(GOOD), indent=2).replace("\n", "\r\n").replace("f5", "F5")
    path = tmp_path / "save.json"
    path.write_bytes(text.encode(encoding))
    assert words(read_save(path).game) == "f5 d6"


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "it is empty"),
        (GOOD[:-40], "cut short"),
        (bytes(range(256)), "damaged"),
        (b"[" * 100_000, "damaged"),
        (b"[]", "'format' is missing"),
        (GOOD.replace(b'"format": 2', b'"format": 3'), "format '3', from a newer Stonehall"),
        (GOOD.replace(b"d6", b"a1"), "move 2 is illegal: a1 flips nothing"),
        (GOOD.replace(b"reversi", b"chess"), "'chess' is not a game"),
        (GOOD.replace(b"search-3", b"\\u001b[2J"), r"'\\x1b\[2J' is not a Reversi strategy"),
        (GOOD.replace(b'"seconds": 0.0', b'"seconds": NaN'), "cannot take 'nan' seconds"),
    ],
    ids=range(10),
)
def test_an_unreadable_save_is_named_with_its_reason(tmp_path, content, reason):
    path = tmp_path / "save.json"
    path.write_bytes(content)
    with pytest.raises(UnreadableSave, match=f"{re.escape(str(path))}: .*{reason}"):
        read_save(path)


@pytest.mark.parametrize("key", json.loads(GOOD))
@pytest.mark.parametrize("value", [None, "?", -1.5, [[]], [{}], {"x": []}])
def test_a_value_of_the_wrong_kind_is_refused(tmp_path, key, value):
    path = tmp_path / "save.json"
    path.write_text(json.dumps(json.loads(GOOD) | {key: value}))
    with pytest.raises(UnreadableSave):
        read_save(path)


@pytest.mark.posix
def test_a_pipe_in_place_of_a_save_hangs_nothing(tmp_path):
    path = tmp_path / "save.json"
    os.mkfifo(path)
    with pytest.raises(UnreadableSave, match="not a regular file"):
        read_save(path)


def test_saving_over_an_unreadable_slot_sets_its_file_aside(folders):
    slots = Slots(folders)
    slots.write(2, Save(game_of("f5")))
    (folders.data / "slots/slot-2.json").write_bytes(b"precious")
    aside = slots.write(2, Save(game_of("d3")))
    assert aside.read_bytes() == b"precious"
    assert [slot.save and words(slot.save.game) for slot in slots.all()] == [None, "d3", None]
