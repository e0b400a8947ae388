"""The process that plays. It reads wishes and writes reports, each a line of JSON.

A wish is `{"play": true, "volume": 60, "file": ""}`. Once it is met, the report is
`{"playing": true, "seconds": 12.5}`, with the place in the music. `{"problem": "..."}` is for the
user, and after `{"no_device": true}` the process ends. It also ends, at once, with its input.
"""

import json
import os
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import miniaudio
import numpy as np

from core.files.folders import cause
from tui.music.client import BACKEND_VARIABLE
from tui.music.fader import Fader
from tui.music.loop import Frames, Loop
from tui.music.score import arrangement
from tui.music.zheng import RATE

_READ_SECONDS, _READS_QUEUED = 0.08, 3


def main() -> None:
    requests: SimpleQueue[dict[str, Any]] = SimpleQueue()
    threading.Thread(target=_serve, args=(requests,), daemon=True).start()
    for line in sys.stdin:
        requests.put(json.loads(line))
    os._exit(0)  # Without waiting for a sound system, which may hang.


def _serve(requests: SimpleQueue[dict[str, Any]]) -> None:
    try:
        device = _open_device()
        file, fader = None, None
        while True:
            request = requests.get()
            if fader and (request["file"] != file or not request["play"]):
                _stop(device, fader)
            if not fader or request["file"] != file:
                file, fader = request["file"], Fader(_stream_of(request["file"]))
            if request["play"]:
                _play(
                    device, fader, gain=(request["volume"] / 100) ** 2
                )  # Nearer to how it is heard.
            _report(playing=request["play"], seconds=fader.frames_played / RATE)
    except miniaudio.MiniaudioError:
        traceback.print_exc()
        _report(no_device=True)
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(1)


def _open_device() -> Any:
    """Left to itself, miniaudio would fall back on a backend that plays to nowhere."""
    named = os.environ.get(BACKEND_VARIABLE, "").upper()
    backends = [
        backend
        for backend in sorted(miniaudio.get_enabled_backends(), key=lambda it: it.value)
        if (backend.name == named if named else backend.name not in ("NULL", "CUSTOM"))
    ]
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
        next(reads := fader.reads())
        device.start(reads)


def _stop(device: Any, fader: Fader) -> None:
    """What the device has been handed is let play out, or resuming would skip it."""
    if device.running:
        fader.fade_to(0)
        fader.standing_still.wait(timeout=2)
        time.sleep(_READ_SECONDS * _READS_QUEUED)
        device.stop()


def _stream_of(file: str) -> Iterator[Frames]:
    if file:
        try:
            yield from _over_and_over(Path(file))
        except OSError as error:
            reason = cause(error)
        except miniaudio.MiniaudioError:
            reason = "it is not WAV, FLAC, MP3 or Ogg Vorbis"
        _report(problem=f"Cannot play {file}: {reason}. The guzheng plays instead.")
    yield from Loop(arrangement()).stream()


def _over_and_over(path: Path) -> Iterator[Frames]:
    """Ends only by an error."""
    while True:
        if path.exists() and not path.is_file():
            raise OSError("it is not a regular file")
        path.open("rb").close()  # For the system's reason, which miniaudio would not give.
        samples = None
        for samples in miniaudio.stream_file(str(path), sample_rate=RATE, frames_to_read=16384):
            yield np.frombuffer(samples, np.int16).reshape(-1, 2)
        if samples is None:
            raise OSError("it holds no sound")


def _report(**what: object) -> None:
    os.write(1, json.dumps(what).encode() + b"\n")


if __name__ == "__main__":
    main()
