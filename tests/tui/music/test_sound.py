"""What is rendered, measured as a listener would hear it."""

from itertools import accumulate

import numpy as np
import pytest

from tui.music import score, zheng
from tui.music.fader import Fader
from tui.music.loop import Loop
from tui.music.notation import Ornament, read_notes
from tui.music.performance import Passage
from tui.music.zheng import RATE

TRADITIONAL = """
    6:2 6:1 6:1 1':2 2':1 6:1 | 5:7 6:1 | 5:2 5:2 6:2 1':1 2':1 | 3:8 |
    3:2 2:1 3:1 5:2 3:1 5:1 | 6:3 1':1 2':3 3':1 | 1':2 2':1 3':1 2':1 1':1 6:2 | 5:4 5:3 1':1 |
    6:1 1':1 2':2 6:1 1':1 5:1 2:1 | 3:8 | 3:2 6:1 1':1 5:1 6:1 5:1 3:1 | 2:8 |
    3:3 5:1 6:1 5:1 6:1 1':1 | 2:2 3:1 2:1 1:1 2:1 3:1 1:1 | 2:6 0:2
"""
#: In D major, from D4.
HERTZ = {"1": 293.66, "2": 329.63, "3": 369.99, "5": 440.0, "6": 493.88}


def rendered(loop, seconds, start=0):
    stream, parts = loop.stream(start), []
    while sum(map(len, parts)) < seconds * RATE:
        parts.append(next(stream))
    return np.concatenate(parts)[: round(seconds * RATE)] / 32768


def alone(notes, seconds):
    """Render the notes alone at 60 beats a minute, so a sixteenth is a quarter of a second."""
    return rendered(Loop([Passage((60, 60), read_notes(notes + " 0:32"), [])]), seconds).mean(
        axis=1
    )


def spectrum(sound, start, seconds):
    part = sound[round(start * RATE) :][: round(seconds * RATE)]
    return np.abs(np.fft.rfft(part * np.hanning(len(part)), 4 * RATE))  # Four bins to a hertz.


def cents_off(sound, start, seconds, hertz):
    """Return how far off the strongest peak within a minor third is."""
    low, high = round(4 * hertz / 1.19), round(4 * hertz * 1.19)
    return 1200 * np.log2((low + spectrum(sound, start, seconds)[low:high].argmax()) / 4 / hertz)


def onsets(sound):
    """Return the times at which the treble leaps."""
    treble, hop = np.diff(sound, 4), RATE // 200
    power = (treble[: len(treble) // hop * hop].reshape(-1, hop) ** 2).sum(axis=1) + 1e-6
    leaps = np.flatnonzero(power[2:] > 2.5 * np.maximum(power[:-2], np.roll(power, 1)[:-2])) + 2
    return leaps[np.diff(leaps, prepend=-99) > 6] * hop / RATE


@pytest.fixture(scope="module")
def piece():
    loop = Loop(score.arrangement())
    return loop, rendered(loop, loop.length / RATE + 3)


def test_every_string_is_in_tune():
    for string in range(zheng.STRINGS):
        octave, degree = divmod(string, 5)
        hertz = [*HERTZ.values()][degree] * 2.0 ** (octave - 2)
        assert abs(cents_off(zheng.sound_of(zheng.Pluck(0, string, 1)), 0, 1, hertz)) < 4


def test_in_the_piece_each_note_of_the_theme_has_its_pitch_and_its_time(piece):
    passages = score.arrangement()
    start = sum(passage.seconds_to(passage.sixteenths) for passage in passages[:2])
    heard = onsets(piece[1].mean(axis=1))
    tune = rendered(Loop([passages[2]._replace(bass=[])]), 30).mean(axis=1)
    notes = [word.split(":") for word in TRADITIONAL.split() if word != "|"]
    times = accumulate((int(length) / 4 for _, length in notes), initial=start)
    for (name, _), time, written in zip(notes[:-1], times, score.THEME, strict=False):
        hertz = HERTZ[name[0]] * 2 ** name.count("'")
        assert np.abs(heard - time).min() < 0.012, (name, time)
        settled = 0.28 if written.ornament in (Ornament.RISE, Ornament.FALL) else 0
        assert abs(cents_off(tune, time - start + settled, 0.2, hertz)) < 25, (name, time)


def test_there_is_a_bass_under_the_tune_throughout():
    for passage in score.arrangement():
        assert sum(note.sixteenths for note in passage.bass) == passage.sixteenths
        tune, bass = (
            [note.string for note in hand if note.string is not None]
            for hand in (passage.tune, passage.bass)
        )
        assert np.mean(bass) < np.mean(tune) - 2


def test_a_note_dies_away_and_its_overtones_first():
    sound = alone("6:16", 4)
    early, late = spectrum(sound, 0.05, 0.5), spectrum(sound, 2, 0.5)
    kept = [late[at - 40 : at + 60].max() / early[at - 40 : at + 60].max() for at in (1976, 7902)]
    assert 0.3 > kept[0] > 0.02 and kept[1] < kept[0] / 3


@pytest.mark.parametrize(("note", "first"), [("6:8/", "5"), ("2:8\\", "3")])
def test_a_bend_begins_on_the_neighbouring_note(note, first):
    sound = alone(note, 1)
    assert abs(cents_off(sound, 0, 0.09, HERTZ[first])) < 10
    assert abs(cents_off(sound, 0.4, 0.4, HERTZ[note[0]])) < 20


def test_a_tremolo_plucks_about_twelve_times_a_second():
    assert len(onsets(alone("0:1 6:8*", 3))) == 24


def test_a_sweep_runs_down_the_pentatonic_scale():
    sound = alone("0:4 1:8^", 2)
    for step, name in enumerate("23561", 1):
        hertz = HERTZ[name] * (2 if name == "1" else 1)
        at = 1 - 0.045 * step
        assert (
            spectrum(sound, at, 0.045)[round(4 * hertz)]
            > 1.5 * spectrum(sound, at - 0.045, 0.045)[round(4 * hertz)]
        )


def test_the_loop_lasts_three_minutes_never_clips_and_is_never_silent_for_long(piece):
    loop, sound = piece
    assert loop.length > 180 * RATE
    assert 0.4 < np.abs(sound).max() < 0.9
    assert np.abs(sound[: 180 * RATE]).reshape(60, -1).max(axis=1).min() > 0.02


def test_the_end_runs_into_the_beginning_without_a_click(piece):
    loop, sound = piece
    steps = np.abs(np.diff(sound[loop.length - RATE // 4 : loop.length + RATE // 4], axis=0))
    assert steps.max() < 0.002
    assert np.abs(sound[loop.length + 2 * RATE :] - sound[2 * RATE : 3 * RATE]).max() < 0.005


def test_the_blocks_in_which_it_is_computed_have_no_seams(piece):
    loop, sound = piece
    start = 60 * RATE + 12345
    assert np.abs(rendered(loop, 4, start) - sound[start : start + 4 * RATE]).max() < 0.0001


def test_a_pause_fades_out_and_in_and_skips_nothing():
    steps = (np.full((100, 2), 1000 + n, np.int16) for n in range(99))
    fader = Fader(steps)
    reads = fader.reads()
    next(reads)
    heard = []
    for gain in (1, 1, 0, 0, 0, 1, 1):
        fader.fade_to(gain)
        heard += reads.send(100)[:, 0].tolist()
    assert (len(heard), heard[-1], fader.frames_played) == (500, 1004, 500)
    assert np.abs(np.diff([0, *heard])).max() <= 11
