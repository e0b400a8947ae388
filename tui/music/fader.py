"""Between a stream of samples and the sound device: reading ahead, and stopping without a click."""

import threading
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from tui.music.loop import Frames

_SILENCE: Frames = np.zeros((0, 2), np.int16)


class Fader:
    """At a gain of 0 it stands still. A change of gain is spread over one of the device's reads."""

    def __init__(self, stream: Iterator[Frames]) -> None:
        self._stream, self._reader = stream, ThreadPoolExecutor(1)
        self._ready, self._coming = _SILENCE, self._reader.submit(next, stream)
        self._gain_heard = self._gain = 0.0
        self.standing_still = threading.Event()
        self.frames_played = 0

    def fade_to(self, gain: float) -> None:
        self._gain = gain
        self.standing_still.clear()

    def reads(self) -> Generator[Frames, int, None]:
        """As miniaudio wants it: sent how many frames are needed, it yields them."""
        wanted = yield _SILENCE
        while True:
            wanted = yield self._read(wanted)

    def _read(self, wanted: int) -> Frames:
        before, self._gain_heard = self._gain_heard, self._gain
        if not (before or self._gain_heard):
            self.standing_still.set()
            return _SILENCE
        while len(self._ready) < wanted:
            self._ready = np.concatenate([self._ready, self._coming.result()])
            self._coming = self._reader.submit(next, self._stream)
        frames, self._ready = self._ready[:wanted], self._ready[wanted:]
        self.frames_played += wanted
        return (frames * np.linspace(before, self._gain_heard, wanted)[:, None]).astype(np.int16)
