"""Performing a score: from written notes to plucks."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from tui.music.notation import DEGREES, Note, Ornament
from tui.music.zheng import STRINGS, Pluck, semitones

OCTAVE = len(DEGREES)  # In strings.
_BEAT = 4  # Sixteenths.
_TREMOLO_SECONDS, _SWEEP_SECONDS = 0.085, 0.045  # From one pluck to the next.
_SWEPT_STRINGS = 7


class Passage(NamedTuple):
    #: Beats a minute at its start and at its end.
    tempo: tuple[float, float]
    tune: Sequence[Note]
    bass: Sequence[Note]
    loudness: float = 1.0

    @property
    def sixteenths(self) -> float:
        return sum(note.sixteenths for note in self.tune)

    def seconds_to(self, sixteenths: float) -> float:
        """Return the time up to that point. The beat changes evenly from first to last."""
        first, last = (60 / tempo / _BEAT for tempo in self.tempo)
        return sixteenths * (first + (last - first) * sixteenths / self.sixteenths / 2)


def perform(passages: Iterable[Passage]) -> tuple[list[Pluck], float]:
    """Return every pluck in order, and the seconds that it all takes."""
    plucks, start, random = list[Pluck](), 0.0, Random(0)
    for passage in passages:
        for notes, weight in ((passage.tune, 1.0), (passage.bass, 0.5)):
            offset = 0.0  # In sixteenths.
            for string, sixteenths, ornament in notes:
                begin = start + passage.seconds_to(offset)
                end = start + passage.seconds_to(offset + sixteenths)
                stress = (1.0 if offset % _BEAT == 0 else 0.8) * random.uniform(0.9, 1.0)
                if string is not None:
                    pluck = Pluck(begin, string, passage.loudness * weight * stress)
                    plucks += _ornamented(pluck, ornament, end - begin)
                offset += sixteenths
        start += passage.seconds_to(passage.sixteenths)
    return _damp_repeated_strings(sorted(plucks)), start


def _ornamented(pluck: Pluck, ornament: Ornament, seconds: float) -> Iterator[Pluck]:
    """Yield the plucks that play a note of this length with its ornament."""
    time, string, strength = pluck[:3]
    slide = (min(seconds * 0.2, 0.1), min(seconds * 0.55, 0.26))  # Its start and its end.
    match ornament:
        case Ornament.NONE:
            yield pluck
        case Ornament.VIBRATO:
            yield pluck._replace(vibrato=0.45)
        case Ornament.RISE:
            step = semitones(string) - semitones(string - 1)
            bend = tuple(zip(slide, (0, step), strict=True))
            yield pluck._replace(string=string - 1, bend=bend, vibrato=0.2)
        case Ornament.FALL:
            step = semitones(string + 1) - semitones(string)
            yield pluck._replace(bend=tuple(zip(slide, (step, 0), strict=True)), vibrato=0.2)
        case Ornament.TREMOLO:
            count = max(round(seconds / _TREMOLO_SECONDS), 1)
            for n in range(count):
                swell = 0.5 - 0.4 * abs(n / count - 0.5) - 0.06 * (n % 2)
                yield Pluck(time + n * seconds / count, string, strength * (swell if n else 0.8))
        case Ornament.SWEEP:
            for n in range(1, min(_SWEPT_STRINGS, STRINGS - 1 - string) + 1):
                early = time - n * _SWEEP_SECONDS
                yield Pluck(early, string + n, strength * (0.42 - 0.035 * n), ring=1.6)
            yield pluck._replace(vibrato=0.3)
        case Ornament.OCTAVE:
            yield pluck._replace(strength=strength * 0.85, vibrato=0.3)
            yield Pluck(time + 0.008, string - OCTAVE, strength * 0.5)
        case Ornament.HARMONIC:
            yield pluck._replace(string=string - OCTAVE, strength=strength * 1.3, harmonic=True)


def _damp_repeated_strings(plucks: list[Pluck]) -> list[Pluck]:
    """Cut each pluck short where its string is plucked again."""
    next_pluck_at: dict[int, float] = {}
    stopped = []
    for pluck in reversed(plucks):
        ring = min(pluck.ring, next_pluck_at.get(pluck.string, float("inf")) - pluck.time)
        if ring > 0:  # Otherwise both hands have wanted one string.
            stopped.append(pluck._replace(ring=ring))
        next_pluck_at[pluck.string] = pluck.time
    return stopped[::-1]
