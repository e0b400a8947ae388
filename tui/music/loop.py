"""The piece as an endless stream of samples.

Any block of it is computed on its own, from the plucks that still sound in it, those of the time
round before included. So the first notes need no wait, little is held in memory, and the end runs
into the beginning as any bar does into the next.
"""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray

from tui.music.performance import Passage, perform
from tui.music.zheng import RATE, STRINGS, Samples, impulse_response, sound_of

#: One row a frame: left and right.
Frames = NDArray[np.int16]

_FFT_SIZE = 2**17  # Samples. Less the body's response, that leaves a block of about 1.5 s.
_LEVEL = 0.21  # The loudest moment then reaches about three quarters of full scale.


class Loop:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self.plucks, seconds = perform(passages)
        self.length = round(seconds * RATE)
        self._body_spectrum = np.fft.rfft(impulse_response(), _FFT_SIZE)
        self._overlap = impulse_response().shape[1]

    def stream(self, start: int = 0) -> Iterator[Frames]:
        """Yield blocks of frames for ever, from frame `start` on."""
        for first in count(start, _FFT_SIZE - self._overlap):
            spectrum = np.fft.rfft(self._mix_strings(first - self._overlap)) * self._body_spectrum
            heard = np.fft.irfft(spectrum)[:, self._overlap :].T * _LEVEL
            yield np.ascontiguousarray(np.round(heard.clip(-1, 1) * 32767), np.int16)

    def _mix_strings(self, start: int) -> Samples:
        """Return the strings' sound at the bridge: the low to the left, the high to the right."""
        mix = np.zeros((2, _FFT_SIZE), np.float32)
        for lap in range(max(start // self.length - 1, 0), (start + _FFT_SIZE) // self.length + 1):
            for pluck in self.plucks:
                offset = lap * self.length + round(pluck.time * RATE) - start
                if -pluck.ring * RATE < offset < _FFT_SIZE:
                    sound = sound_of(pluck)[max(-offset, 0) : _FFT_SIZE - offset]
                    pan = 0.35 + 0.3 * pluck.string / STRINGS
                    place = slice(max(offset, 0), max(offset, 0) + len(sound))
                    mix[:, place] += np.outer((2 - 2 * pan, 2 * pan), sound)
        return mix
