"""The process that plays. It reads requests and writes reports, each a line of JSON.

A request is `{"play": true, "volume": 60, "file": ""}`. Once it is met, the report is
`{"playing": true, "seconds": 12.5}`, with the place in the music. A report with a `problem` names a
`MusicFileProblem`, and after `{"no_device": true}` the process ends. It also ends, at once, with
its input.
"""

import json
import os
import sys
import threading
import time
import traceback
from collections.abc import Generator, Iterator
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import miniaudio
import numpy as np

from core.files.folders import cause
from tui.music.client import BACKEND_VARIABLE, MusicFileProblem, PlaybackRequest
from tui.music.fader import Fader
from tui.music.loop import Frames, Loop
from tui.music.score import arrangement
from tui.music.zheng import RATE

_READ_SECONDS, _READS_QUEUED = 0.08, 3


def main() -> None:
    requests: SimpleQueue[PlaybackRequest] = SimpleQueue()
    threading.Thread(target=_serve, args=(requests,), daemon=True).start()
    for line in sys.stdin:
        requests.put(PlaybackRequest(**json.loads(line)))
    os._exit(0)  # Without waiting for a sound system, which may hang.


def _serve(requests: SimpleQueue[PlaybackRequest]) -> None:
    try:
        device = _open_device()
        file, fader = None, None
        while True:
            request = requests.get()
            if fader and (request.file != file or not request.play):
                _stop(device, fader)
            if not fader or request.file != file:
                file, fader = request.file, Fader(_stream_of(request.file))
            if request.play:
                # The square is nearer to how loudness is heard.
                _play(device, fader, gain=(request.volume / 100) ** 2)
            _report(playing=request.play, seconds=fader.frames_played / RATE)
    except miniaudio.MiniaudioError:
        traceback.print_exc()
        _report(no_device=True)
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(1)


def _open_device() -> Any:
    """Open the sound device. Left to itself, miniaudio would fall back on a silent backend."""
    named = os.environ.get(BACKEND_VARIABLE, "").upper()
    enabled = sorted(miniaudio.get_enabled_backends(), key=lambda backend: backend.value)
    if named:
        backends = [backend for backend in enabled if backend.name == named]
    else:
        backends = [backend for backend in enabled if backend.name not in ("NULL", "CUSTOM")]
    if not backends:
        raise miniaudio.MiniaudioError(f"there is no backend {named}")
    return miniaudio.PlaybackDevice(
        sample_rate=RATE,
        buffersize_msec=round(_READ_SECONDS * 1000),
        callback_periods=_READS_QUEUED,
        backends=backends,
        app_name="Stonehall",
    )


def _play(device: Any, fader: Fader, gain: float) -> None:
    fader.fade_to(gain)
    if not device.running:
        reads = fader.reads()
        next(reads)
        device.start(reads)


def _stop(device: Any, fader: Fader) -> None:
    """Fade out, and let the device play what it holds, which resuming would otherwise skip."""
    if device.running:
        fader.fade_to(0)
        fader.is_silent.wait(timeout=2)
        time.sleep(_READ_SECONDS * _READS_QUEUED)
        device.stop()


def _stream_of(file: str) -> Iterator[Frames]:
    """Yield the file over and over. Without one, or once it fails, yield the guzheng's piece."""
    if file:
        try:
            problem = yield from _repeat_file(Path(file))
            _report(problem=problem.name, file=file)
        except OSError as error:
            _report(problem=MusicFileProblem.UNREADABLE.name, file=file, cause=cause(error))
        except miniaudio.MiniaudioError:
            _report(problem=MusicFileProblem.UNKNOWN_FORMAT.name, file=file)
    yield from Loop(arrangement()).stream()


def _repeat_file(path: Path) -> Generator[Frames, None, MusicFileProblem]:
    """Yield the file's frames for ever, or return why that is not possible."""
    while True:
        if path.exists() and not path.is_file():
            return MusicFileProblem.NOT_A_FILE
        path.open("rb").close()  # For the system's reason, which miniaudio would not give.
        samples = None
        for samples in miniaudio.stream_file(str(path), sample_rate=RATE, frames_to_read=16384):
            yield np.frombuffer(samples, np.int16).reshape(-1, 2)
        if samples is None:
            return MusicFileProblem.EMPTY


def _report(**report: object) -> None:
    os.write(1, json.dumps(report).encode() + b"\n")


if __name__ == "__main__":
    main()
