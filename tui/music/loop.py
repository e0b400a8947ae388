"""The piece as an endless stream of samples.

Any stretch of it is computed on its own, from the plucks that still sound in it, those of the time
round before included. So the first notes need no wait, little is held in memory, and the end runs
into the beginning as any bar does into the next.
"""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray

from tui.music.performance import Passage, perform
from tui.music.zheng import RATE, STRINGS, Samples, body, sound_of

#: One row a frame: left and right.
Frames = NDArray[np.int16]

_TRANSFORM = 2**17  # Samples. What the body's ring leaves of this is a stretch: about 1.5 s.
_LEVEL = 0.21  # The loudest moment then reaches about three quarters of full scale.


class Loop:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self.plucks, seconds = perform(passages)
        self.length = round(seconds * RATE)
        self._body = np.fft.rfft(body(), _TRANSFORM)
        self._lead_in = body().shape[1]

    def stream(self, start: int = 0) -> Iterator[Frames]:
        for first in count(start, _TRANSFORM - self._lead_in):
            spectrum = np.fft.rfft(self._at_the_bridge(first - self._lead_in)) * self._body
            heard = np.fft.irfft(spectrum)[:, self._lead_in :].T * _LEVEL
            yield np.ascontiguousarray(np.round(heard.clip(-1, 1) * 32767), np.int16)

    def _at_the_bridge(self, start: int) -> Samples:
        """The low strings are to the left, and the high ones to the right."""
        mix = np.zeros((2, _TRANSFORM), np.float32)
        for lap in range(max(start // self.length - 1, 0), (start + _TRANSFORM) // self.length + 1):
            for pluck in self.plucks:
                at = lap * self.length + round(pluck.time * RATE) - start
                if -pluck.ring * RATE < at < _TRANSFORM:
                    sound = sound_of(pluck)[max(-at, 0) : _TRANSFORM - at]
                    right = 0.35 + 0.3 * pluck.string / STRINGS
                    place = slice(max(at, 0), max(at, 0) + len(sound))
                    mix[:, place] += np.outer((2 - 2 * right, 2 * right), sound)
        return mix
