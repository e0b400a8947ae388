"""A whole game as the database keeps it: compressed JSON, which carries its own checksum."""

import json
import zlib
from collections.abc import Sequence

from core.errors import StonehallError
from core.game.document import Document, field, read_game
from core.records.json_lines import read_details, write_details
from core.records.record import Details, Record, Result
from core.storage.reasons import BadDatabase
from core.storage.sqlite_file import UnusableFile

#: A game is too short to gain by more, and zlib takes time to clear what it is given.
_WINDOW_BITS, _MEMORY_LEVEL = 11, 4
#: What most games have in common, so that none has to spell it out. It is part of the format.
_DICTIONARY = (
    b'{"game":"renju","options":{"size":"15","fouls":"lose","opening":"free"},"start":"--------'
    b'{"game":"reversi","options":{},"start":"---------------------------OX------XO-------------'
    b'-------------- X","seats":[{"player":"human"},{"player":"human"}],"seed":0,"clock":"none",'
    b'"lot":[],"history":{"actions":"f5 d6 c3 d3 c4 f4 pass ","seats":"010101010101010101"},'
    b'"record":{"black":"","white":"","event":null,"date":"20","result":{"winner":"white",'
    b'"margin":null,"by":null}}}'
)
_LARGEST = 2**20  # Bytes, unpacked. The longest game on the largest board has a fiftieth of it.


def write_content(
    setup: Document,
    words: Sequence[str],
    seats: Sequence[int],
    seconds: Sequence[float],
    details: Details,
    stated: Result | None,
) -> bytes:
    """Return a game's bytes. `setup` is what `write_game` gives before the first move."""
    history: Document = {"actions": " ".join(words), "seats": "".join(["01"[s] for s in seats])}
    if any(seconds):
        history["seconds"] = seconds
    data = setup | {"history": history, "record": write_details(details, stated)}
    compressor = zlib.compressobj(wbits=_WINDOW_BITS, memLevel=_MEMORY_LEVEL, zdict=_DICTIONARY)
    text = json.dumps(data, separators=(",", ":"))
    return compressor.compress(text.encode()) + compressor.flush()


def read_content(content: bytes) -> Record:
    """Return the game that `write_content` was given. Raises `UnusableFile`."""
    try:
        decompressor = zlib.decompressobj(zdict=_DICTIONARY)
        data = json.loads(decompressor.decompress(content, _LARGEST))
        if not decompressor.eof:
            raise UnusableFile(BadDatabase.DAMAGED())
        history = field(data, "history", dict)
        words, seats = field(history, "actions", str).split(), field(history, "seats", str)
        seconds = history.get("seconds", [0.0] * len(words))
        entries = [
            {"action": word, "seat": int(seat), "seconds": time}
            for word, seat, time in zip(words, seats, seconds, strict=True)
        ]
        game = read_game(data | {"history": entries})
        return Record(game, *read_details(field(data, "record", dict)))
    except (zlib.error, ValueError, TypeError, RecursionError, StonehallError):
        raise UnusableFile(BadDatabase.DAMAGED()) from None
