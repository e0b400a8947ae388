"""Cipher notation, in which Chinese music is written, as text.

A note is `DEGREE:SIXTEENTHS`. Each `'` after the degree is an octave up, each `,` an octave down,
and degree 0 is a rest. A sign after the length is an ornament.
"""

import re
from enum import Enum
from typing import NamedTuple

DEGREES = "12356"  # A zheng has a string for each, in every octave.
MIDDLE = 10  # The string of the unmarked 1, counted from the lowest.
_NOTE = re.compile(r"([012356])([',]*):([0-9]+)(.?)")


class Ornament(Enum):
    NONE = ""
    #: The left hand rocks the string behind its bridge.
    VIBRATO = "~"
    #: The string below is plucked, and pressed up to the note.
    RISE = "/"
    #: The string is plucked while pressed up to the next note, and let go.
    FALL = "\\"
    #: The thumb plucks back and forth for as long as the note lasts.
    TREMOLO = "*"
    #: A finger runs down the strings above, and lands on the note.
    SWEEP = "^"
    #: The string an octave below is plucked too.
    OCTAVE = "&"
    #: The string an octave below is touched at its middle, and rings like a bell.
    HARMONIC = "o"


class Note(NamedTuple):
    #: None for a rest.
    string: int | None
    sixteenths: float
    ornament: Ornament = Ornament.NONE


def read_notes(text: str) -> list[Note]:
    """Return the notes of a text. Bar lines are skipped."""
    return [_read_note(word) for word in text.split() if word != "|"]


def _read_note(word: str) -> Note:
    match = _NOTE.fullmatch(word)
    if not match:
        raise ValueError(f"{word} is not a note")
    degree, marks, length, sign = match.groups()
    if degree == "0":
        return Note(None, int(length))
    octaves = marks.count("'") - marks.count(",")
    string = MIDDLE + DEGREES.index(degree) + octaves * len(DEGREES)
    return Note(string, int(length), Ornament(sign))
