"""Between a stream of samples and the sound device: reading ahead, and stopping without a click."""

import threading
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from tui.music.loop import Frames

_SILENCE: Frames = np.zeros((0, 2), np.int16)


class Fader:
    """Hands a stream to the device at a gain. At 0 the stream is paused.

    A change of gain is spread over one of the device's reads.
    """

    def __init__(self, stream: Iterator[Frames]) -> None:
        self._stream, self._reader = stream, ThreadPoolExecutor(1)
        self._buffer, self._prefetch = _SILENCE, self._reader.submit(next, stream)
        self._last_gain = self._gain = 0.0
        self.is_silent = threading.Event()
        self.frames_played = 0

    def fade_to(self, gain: float) -> None:
        self._gain = gain
        self.is_silent.clear()

    def reads(self) -> Generator[Frames, int, None]:
        """Yield as many frames as each `send` asks for, which is how miniaudio reads."""
        wanted = yield _SILENCE
        while True:
            wanted = yield self._read(wanted)

    def _read(self, wanted: int) -> Frames:
        start_gain, self._last_gain = self._last_gain, self._gain
        if not (start_gain or self._last_gain):
            self.is_silent.set()
            return _SILENCE
        while len(self._buffer) < wanted:
            self._buffer = np.concatenate([self._buffer, self._prefetch.result()])
            self._prefetch = self._reader.submit(next, self._stream)
        frames, self._buffer = self._buffer[:wanted], self._buffer[wanted:]
        self.frames_played += wanted
        ramp = np.linspace(start_gain, self._last_gain, wanted)
        return (frames * ramp[:, None]).astype(np.int16)
