"""The instrument: 21 plucked strings on a wooden body, in a room.

A string is the sum of its modes of vibration. Their strengths follow from where it is plucked,
their pitches from its stiffness, and the higher ones die sooner. The constants are typical of
steel strings, and were adjusted on a spectrogram.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE = 44100
STRINGS = 21
LONGEST_RING = 6.0  # Seconds.
_LOWEST_HERTZ = 73.416  # D2: the usual tuning is D major pentatonic, up to D6.
_SEMITONES = (0, 2, 4, 7, 9)
_PLUCKED_AT = 0.137  # Of the string's length.
_STIFFNESS = 4e-5
_PICK_HERTZ = 4500  # A pick is not infinitely sharp, so modes above this are weak.
_HIGHEST_HERTZ = 11000
#: A string swings towards the soundboard, which soon drains it, and along it, which lasts.
#: For each: its share, how fast it decays, and its tuning. Together they beat slowly.
_PLANES = ((0.7, 2.2, 1.0), (0.3, 0.75, 1.0006))
_DAMPING_SECONDS = 0.02
_VIBRATO_HERTZ = 5.2
_ROOM_SECONDS, _ROOM_LEVEL = 1.5, 0.3


class Pluck(NamedTuple):
    time: float
    string: int
    strength: float
    #: Seconds until the string is stopped.
    ring: float = LONGEST_RING
    #: How far the string is pressed up, as (seconds, semitones) to be joined by lines.
    bend: tuple[tuple[float, float], ...] = ()
    #: Its depth in semitones.
    vibrato: float = 0.0
    harmonic: bool = False


def semitones(string: int) -> int:
    """Return a string's pitch above the lowest string."""
    octave, degree = divmod(string, len(_SEMITONES))
    return 12 * octave + _SEMITONES[degree]


def hertz(string: int) -> float:
    return float(_LOWEST_HERTZ * 2 ** (semitones(string) / 12))


def sound_of(pluck: Pluck) -> Samples:
    """Return a pluck's sound at the bridge.

    Pressing a string raises all its modes alike, so a bend is the free string played faster.
    """
    free = _free_string(pluck.string, pluck.harmonic)
    sound = free[: round(pluck.ring * RATE)]
    if pluck.bend or pluck.vibrato:
        places = np.cumsum(2 ** (_pressure(pluck, np.arange(len(sound)) / RATE) / 12)) - 1
        sound = np.interp(places, np.arange(len(free)), free, right=0).astype(np.float32)
    sound = sound * np.float32(pluck.strength)
    damped = min(round(_DAMPING_SECONDS * RATE), len(sound))
    sound[len(sound) - damped :] *= np.linspace(1, 0, damped, dtype=np.float32)
    return sound


@cache
def impulse_response() -> Samples:
    """Return how a tap on the bridge sounds to each ear: the soundboard, and then the room."""
    random = np.random.default_rng(1)
    time = np.arange(round(_ROOM_SECONDS * RATE)) / RATE
    board = np.zeros_like(time)
    board[0] = 1
    for pitch in np.geomspace(95, 3800, 28) * random.uniform(0.95, 1.05, 28):
        decay = np.pi * pitch / random.uniform(14, 28)
        amplitude = random.uniform(0.4, 1.0) * 2 * decay / RATE
        board += amplitude * np.exp(-decay * time) * np.cos(2 * np.pi * pitch * time)
    echoes = random.standard_normal((2, len(time)))
    echoes = np.array([np.convolve(ear, np.hanning(9), "same") for ear in echoes])
    echoes *= np.exp(-7 * time / _ROOM_SECONDS) * np.clip((time - 0.012) / 0.03, 0, 1)
    echoes *= _ROOM_LEVEL / np.sqrt((echoes**2).sum(axis=1, keepdims=True))
    return np.asarray(board + echoes, dtype=np.float32)


def _pressure(pluck: Pluck, time: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return how many semitones the string is pressed up at each time.

    A hand can only press, so a vibrato goes up from the note. It sets in late.
    """
    moments, heights = np.transpose(pluck.bend or [(0, 0)])
    bend = np.interp(time, moments, heights)
    since = np.maximum(time - 0.25, 0)
    rocking = (1 - np.cos(2 * np.pi * _VIBRATO_HERTZ * since)) / 2
    return np.asarray(bend + pluck.vibrato * rocking * np.exp(-since / 1.5))


@cache
def _free_string(string: int, harmonic: bool) -> Samples:
    """Return the whole sound of a string that is plucked and left alone."""
    pitch, sound = hertz(string), np.zeros(round(LONGEST_RING * RATE), np.float32)
    time = np.arange(len(sound), dtype=np.float32) / RATE
    # A finger at the middle stills the odd modes, and dulls the rest.
    step = 2 if harmonic else 1
    for mode in range(step, int(_HIGHEST_HERTZ / pitch), step)[:48]:
        frequency = mode * pitch * (1 + _STIFFNESS * (mode**2 - 1)) ** 0.5
        amplitude = np.sin(np.pi * mode * _PLUCKED_AT) / mode / (1 + (frequency / _PICK_HERTZ) ** 2)
        if harmonic:
            amplitude *= (2 / mode) ** 2
        decay = 0.5 + pitch / 1000 + frequency / 1100 + (frequency / 2200) ** 2
        for share, damping, tuning in _PLANES:
            heard = time[: int(8 * RATE / (decay * damping))]  # By then it is 70 dB down.
            swing = np.sin(np.float32(2 * np.pi * frequency * tuning) * heard)
            sound[: len(heard)] += share * amplitude * swing * np.exp(-decay * damping * heard)
    if not harmonic:
        click = _click(string)
        sound[: len(click)] += click
    sound *= np.minimum(time / 0.001, 1) * np.minimum(LONGEST_RING - time, 1)
    return sound


def _click(string: int) -> NDArray[np.float64]:
    """Return the pick's own noise, as it slips off the string."""
    noise = np.random.default_rng(string).standard_normal(RATE // 60)
    return np.convolve(noise, np.hanning(7), "same") * np.exp(-np.arange(len(noise)) / 110) / 25
