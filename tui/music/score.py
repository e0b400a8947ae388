"""春江花月夜 (Spring River in the Flower Moon Night): the old theme, and our arrangement."""

from collections.abc import Callable, Iterator, Sequence

from tui.music.notation import Note, Ornament, read_notes
from tui.music.performance import OCTAVE, Passage

THEME = read_notes(r"""
    6:2 6:1 6:1 1':2 2':1 6:1 | 5:7~ 6:1 | 5:2 5:2 6:2/ 1':1 2':1 | 3:8~ |
    3:2 2:1 3:1 5:2 3:1 5:1 | 6:3~ 1':1 2':3~ 3':1 | 1':2 2':1 3':1 2':1 1':1 6:2 |
    5:4~ 5:3 1':1 | 6:1 1':1 2':2/ 6:1 1':1 5:1 2:1 | 3:8~ | 3:2 6:1 1':1 5:1 6:1 5:1 3:1 |
    2:8\ | 3:3~ 5:1 6:1 5:1 6:1 1':1 | 2:2 3:1 2:1 1:1 2:1 3:1 1:1 | 2:6~ 0:2
""")
#: The root of each bar. Each has its fifth among the strings.
_ROOTS = read_notes("""
    6,,:8 5,,:8 1,:8 6,,:8 1,:8 2,:8 1,:8 5,,:8 2,:8 6,,:8 1,:8 5,,:8 1,:8 5,,:8 2,:8
""")
_FIFTH = 3  # In strings.

#: By tradition the piece opens with a drum from the riverside tower, ever faster, and its bell.
_DRUM = read_notes("0:2 3,:8& 3,:6 3,:4 3,:3 3,:2 3,:2 3,:1 3,:1 3,:1 3,:1 3,:9* 3:12^")
_BELLS = read_notes("6:2o 1':2o 2':2o 3':6o 2':2o 1':2o 6:8o 5:3 6:1 3:4/ 2:12^")
_WAVES = read_notes("""
    0:2 6:6^ | 1':1 6:1 5:6^ | 6:1 5:1 3:6^ | 5:1 3:1 2:6^ |
    1:1 2:1 3:1 5:1 6:1 1':1 2':1 3':1 | 5':8*
""")
_CODA = read_notes(r"3:3 5:1 6:2/ 1':2 | 2':8* | 6:2o 1':2o 3':4o | 2':8o | 0:2 2:14^")


def arrangement() -> list[Passage]:
    flowing = _bass(0, _FIFTH, OCTAVE, _FIFTH)
    return [
        Passage((56, 72), _DRUM, read_notes("0:40 6,,:12"), 0.8),
        Passage((60, 50), _BELLS, read_notes("6,,:16 1,:16 5,,:12"), 0.75),
        Passage((60, 60), THEME, _bass(0, _FIFTH)),
        Passage((60, 58), _varied(_with_tremolo), flowing),
        Passage((54, 50), _varied(_low_with_echoes), _bass(-OCTAVE), 0.9),
        Passage((58, 68), _WAVES, read_notes("0:2 6,,:8 5,,:8 6,,:8 2,:6 1,:8 5,,:8"), 0.9),
        Passage((70, 80), _varied(_with_flowers), _bass(0, OCTAVE, _FIFTH, OCTAVE), 0.9),
        Passage((62, 54), _from_bar(8, _varied(_in_octaves)), _from_bar(8, flowing)),
        Passage((54, 44), _CODA, read_notes("1,:8 5,,:8 6,,:8 0:10 2,,:14"), 0.75),
    ]


def _varied(variation: Callable[[int, Note], Iterator[Note]]) -> list[Note]:
    """Return the theme, with each note but the rests replaced by its variation."""
    notes = []
    for note in THEME:
        if note.string is None:
            notes.append(note)
        else:
            notes.extend(variation(note.string, note))
    return notes


def _with_tremolo(string: int, note: Note) -> Iterator[Note]:
    """Sustain every longer note, as a voice would."""
    yield Note(string, note.sixteenths, Ornament.TREMOLO if note.sixteenths > 1 else Ornament.NONE)


def _low_with_echoes(string: int, note: Note) -> Iterator[Note]:
    """Play an octave down with slides, and answer each long note with harmonics."""
    if note.sixteenths >= 6:
        yield Note(string - OCTAVE, note.sixteenths - 4, note.ornament)
        yield from (Note(string + up, 2, Ornament.HARMONIC) for up in (0, OCTAVE))
    else:
        slide = Ornament.RISE if note.sixteenths == 3 else note.ornament
        yield Note(string - OCTAVE, note.sixteenths, slide)


def _with_flowers(string: int, note: Note) -> Iterator[Note]:
    """Break a long note into a run round it, which players call adding flowers."""
    figure = (0, -OCTAVE, 0, 1, 0, -1, -2, -1)
    yield from (Note(string + step, 1) for step in figure[: int(note.sixteenths)])


def _in_octaves(string: int, note: Note) -> Iterator[Note]:
    ornament = Ornament.SWEEP if note.sixteenths >= 6 else Ornament.OCTAVE
    yield Note(string, note.sixteenths, ornament if note.sixteenths > 1 else Ornament.NONE)


def _bass(*figure: int) -> list[Note]:
    """Return a bass that plays these strings in each bar, counted from the bar's root.

    The root stands in for a string below the lowest.
    """
    return [
        Note(root + step if root + step >= 0 else root, length / len(figure))
        for root, length, _ in _ROOTS
        if root is not None
        for step in figure
    ]


def _from_bar(bar: int, notes: Sequence[Note]) -> list[Note]:
    """Return the notes from this bar on, counting bars from 0."""
    skipped, rest = 0.0, list(notes)
    while skipped < 8 * bar:
        skipped += rest.pop(0).sixteenths
    return rest
