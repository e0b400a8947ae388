"""Lines that look like a position, in a text of games."""

import pytest

from core.records.infer_rules import Hints
from core.records.reading import RecordSource, read_records

BOARD = "---------------------------OX------XXX--------------------------"
MISTYPED = f"Z{BOARD[1:]} O"


def lengths_in(text):
    """Return each game's number of moves, or None for a game that is refused."""
    results = read_records(RecordSource.of_text(text), Hints())
    return [len(result.record.game.history) if result.record else None for result in results]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("remark", [f"board now {BOARD}", f"board:{BOARD}", f"[{BOARD}]"])
def test_a_board_between_the_rows_of_a_score_sheet_is_a_remark(remark, gap):
    assert lengths_in(gap.join(["1. f5 d6\n2. c3 d3", remark, "3. c4 f4\n4. f6 f3"])) == [8]


def test_a_board_in_a_remark_after_a_game_is_no_second_game():
    assert lengths_in(f"f5 d6 c3 d3\nFinal position: {BOARD}\n") == [4]


def test_a_mistyped_position_between_games_is_refused_and_spoils_neither():
    assert lengths_in(f"f5 d6 c3 d3\n{MISTYPED}\n{MISTYPED} d6\nf5 f6 e6") == [4, None, None, 3]
