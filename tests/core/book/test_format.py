import zlib
from contextlib import suppress
from random import Random

import pytest

from core.book import book as book_module
from core.book.book import Book, book_for, read_book_file
from core.book.format import BookFile, DamagedBook, StoredMove, write_book
from core.book.key import book_key, point_number
from core.rules.games import rules_for
from core.rules.symmetry import symmetries_of
from tests.games import game_of, rows_game

GOMOKU = rules_for("gomoku")
GRID = GOMOKU.grid
EMPTY, CENTRE = GOMOKU.start, rows_game("gomoku", "h8").position


def small_book():
    """Return a file in which h8 is answered by h9, or less often by i9."""
    h8, h9, i9, h10 = (point_number(GRID, GRID.find(name)) for name in ("h8", "h9", "i9", "h10"))
    empty, centre = (book_key(GRID, position) for position in (EMPTY, CENTRE))
    child, symmetry = int(centre.number > empty.number), centre.symmetries[0]
    positions = {
        empty.number: [StoredMove(h8, 2000, 9, 1, child, symmetries_of(GRID).index(symmetry))],
        centre.number: [
            StoredMove(h9, -2000, 8, 30),
            StoredMove(i9, -2125, 8, 10),
            StoredMove(h10, -4000, 8, 0),
        ],
    }
    return write_book("small", positions, [[h8, h9, i9]])


def opened(content):
    return Book(GOMOKU, BookFile("small", content))


def name_of(action):
    return GRID.name(action.point)


def test_a_line_has_the_stored_value_and_follows_the_best_moves():
    (line,) = opened(small_book()).lines(EMPTY)
    assert [name_of(action) for action in line.actions] == ["h8", "h9"]
    assert (line.value, line.depth, line.is_chance, line.exact) == (70, 9, True, False)


def test_a_symmetric_position_has_each_mirror_image_of_a_move():
    values = {name_of(line.actions[0]): line.value for line in opened(small_book()).lines(CENTRE)}
    assert values == (
        dict.fromkeys(["h9", "h7", "g8", "i8"], 30)
        | dict.fromkeys(["i9", "i7", "g9", "g7"], 28.75)
        | dict.fromkeys(["h10", "h6", "f8", "j8"], 10)
    )


def test_moves_are_chosen_by_their_weights_and_never_without_one():
    book, random = opened(small_book()), Random(0)
    values = [book.choose(CENTRE, random).value for _ in range(200)]
    assert set(values) == {30, 28.75}
    assert 130 < values.count(30) < 170


def test_any_changed_or_missing_or_added_byte_is_noticed():
    content = small_book()
    damaged = [content + b"\0"]
    for at in range(len(content)):
        damaged += [content[:at], content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]]
    for each in damaged:
        with pytest.raises(DamagedBook, match="The opening book small is missing or damaged"):
            opened(each)


def test_the_book_of_another_game_is_refused():
    with pytest.raises(DamagedBook):
        BookFile("renju", small_book())


def test_nonsense_with_a_right_checksum_gives_no_illegal_choice_and_no_other_error():
    random, answers = Random(0), 0
    for _ in range(600):
        content = bytearray(small_book())
        for _ in range(random.randint(1, 3)):
            content[random.randrange(28, len(content))] = random.choice([0, 1, 2, 112, 254, 255])
        content[8:12] = zlib.crc32(content[12:]).to_bytes(4, "little")
        with suppress(DamagedBook):
            book = opened(bytes(content))
            for position in (EMPTY, CENTRE):
                book.lines(position)
                line = book.choose(position, random)
                assert line is None or position.allows(line.actions[0])
            book.balanced_opening(random)
            answers += 1
    assert 0 < answers < 600


@pytest.mark.parametrize("content", [None, b"", b"not a book" * 9])
def test_a_game_whose_file_is_missing_or_damaged_has_no_book(content, tmp_path, monkeypatch):
    if content is not None:
        (tmp_path / "reversi.book").write_bytes(content)
    monkeypatch.setattr(book_module, "FOLDER", tmp_path)
    monkeypatch.setattr(book_module, "_book_or_none", book_module._book_or_none.__wrapped__)
    assert book_for(game_of().rules) is None
    with pytest.raises(DamagedBook, match="reversi is missing or damaged"):
        read_book_file("reversi", tmp_path)
