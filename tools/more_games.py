"""Made-up copies of the WTHOR base and of a list of Renju games, for benchmarks at a larger size.

A Reversi copy has other names and years, and its last moves are random. So its openings are as
crowded as ten real bases would make them, and its endings are new positions.
A Renju copy is turned or mirrored, and from the eighth on also lacks its last two moves.
"""

import lzma
import re
import struct
from pathlib import Path
from random import Random

from core.rules.games import rules_for
from core.rules.reversi import bitboard
from core.rules.reversi.rules import Reversi
from core.rules.symmetry import symmetries_of

RANDOM_MOVES = 12
_HEADER_SIZE, _YEAR_OFFSET, _PLAYER_WIDTH = 16, 10, 20
_GAME = struct.Struct("<6s2B60s")
#: WTHOR's byte for each square.
_BYTES = {bitboard.square_at(p): 10 * p.row + p.column + 11 for p in bitboard.GRID.points}
_SQUARES = {byte: square for square, byte in _BYTES.items()}
_START = Reversi().start


def copy_wthor(source: Path, target: Path, number: int) -> None:
    """Write copy `number`, from 1, of a folder of WTHOR files."""
    target.mkdir(parents=True)
    random = Random(number)
    for path in sorted(source.iterdir()):
        content = path.read_bytes()
        header, body = bytearray(content[:_HEADER_SIZE]), content[_HEADER_SIZE:]
        if path.suffix.lower() == ".wtb":
            (year,) = struct.unpack_from("<H", header, _YEAR_OFFSET)
            struct.pack_into("<H", header, _YEAR_OFFSET, year - number)
            body = b"".join(
                _with_random_ending(names, moves, random)
                for names, _, _, moves in _GAME.iter_unpack(body)
            )
        elif path.suffix.lower() == ".jou":
            names = struct.iter_unpack(f"{_PLAYER_WIDTH}s", body)
            body = b"".join((b"%d %s" % (number, n))[: _PLAYER_WIDTH - 1] + b"\0" for (n,) in names)
        (target / path.name).write_bytes(header + body)


def copy_renju(source: Path, target: Path, number: int) -> None:
    """Write copy `number`, from 1, of a file with a game a line, which may be packed by xz."""
    grid = rules_for("renju").grid
    symmetries = symmetries_of(grid)
    symmetry = symmetries[number % len(symmetries)]
    images = {grid.name(point): grid.name(symmetry.point(grid, point)) for point in grid.points}
    content = source.read_bytes()
    text = (lzma.decompress(content) if source.suffix == ".xz" else content).decode()
    if number >= len(symmetries):
        text = re.sub(r"( \w+){2}$", "", text, flags=re.MULTILINE)
    target.write_text(re.sub(r"\w+", lambda word: images.get(word[0], word[0]), text))


def _with_random_ending(names: bytes, moves: bytes, random: Random) -> bytes:
    kept = moves.rstrip(b"\0")[:-RANDOM_MOVES]
    own, other, is_blacks_turn, played = _START.own, _START.other, True, bytearray()
    while True:
        square = _SQUARES[kept[len(played)]] if len(played) < len(kept) else 0
        if not square or not bitboard.flips(square, own, other):
            legal = list(bitboard.squares_in(bitboard.legal_moves(own, other)))
            if not legal and not bitboard.legal_moves(other, own):
                break
            square = random.choice(legal) if legal else 0
        if square:
            played.append(_BYTES[square])
        own, other = bitboard.play(square, own, other) if square else (other, own)
        is_blacks_turn = not is_blacks_turn
    black, white = (own, other) if is_blacks_turn else (other, own)
    discs = 32 + bitboard.final_difference(black, white) // 2
    return _GAME.pack(names, discs, discs, played)
