"""The player: from written notes to plucks."""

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
        """A beat grows or shrinks evenly, from the first to the last."""
        first, last = (60 / tempo / _BEAT for tempo in self.tempo)
        return sixteenths * (first + (last - first) * sixteenths / self.sixteenths / 2)


def perform(passages: Iterable[Passage]) -> tuple[list[Pluck], float]:
    """Every pluck in order, and the seconds that it all takes."""
    plucks, start, random = list[Pluck](), 0.0, Random(0)
    for passage in passages:
        for notes, weight in ((passage.tune, 1.0), (passage.bass, 0.5)):
            at = 0.0
            for string, sixteenths, ornament in notes:
                begin, end = (start + passage.seconds_to(it) for it in (at, at + sixteenths))
                stress = (1.0 if at % _BEAT == 0 else 0.8) * random.uniform(0.9, 1.0)
                if string is not None:
                    pluck = Pluck(begin, string, passage.loudness * weight * stress)
                    plucks += _ornamented(pluck, ornament, end - begin)
                at += sixteenths
        start += passage.seconds_to(passage.sixteenths)
    return _stopped_by_the_next(sorted(plucks)), start


def _ornamented(pluck: Pluck, ornament: Ornament, seconds: float) -> Iterator[Pluck]:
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


def _stopped_by_the_next(plucks: list[Pluck]) -> list[Pluck]:
    """A string rings on under the notes that follow, until the pick touches it again."""
    next_on: dict[int, float] = {}
    stopped = []
    for pluck in reversed(plucks):
        ring = min(pluck.ring, next_on.get(pluck.string, float("inf")) - pluck.time)
        if ring > 0:  # Otherwise both hands have wanted one string.
            stopped.append(pluck._replace(ring=ring))
        next_on[pluck.string] = pluck.time
    return stopped[::-1]
