"""The process that plays, on miniaudio's null backend."""

import json
import signal
import subprocess
import time
import wave
from contextlib import contextmanager

import pytest

from core.storage.settings.file import load_settings
from tools.terminal import BETWEEN_PRESSES, ENTER, STONEHALL, Terminal, control
from tui.music.client import PLAYER_COMMAND, PlaybackRequest, word_problem

BOARD = [STONEHALL, "play", "reversi", "--white", "human"]
NULL = {"STONEHALL_SOUND": "null"}


@contextmanager
def player(monkeypatch):
    monkeypatch.setenv("STONEHALL_SOUND", "null")
    with subprocess.Popen(PLAYER_COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        problems = []

        def request(play, file=""):
            """Send a request, and return the place in the music."""
            process.stdin.write(
                json.dumps(PlaybackRequest(play, 60, str(file))._asdict()).encode() + b"\n"
            )
            process.stdin.flush()
            report = json.loads(process.stdout.readline())
            while "problem" in report:
                problems.append(word_problem(report))
                report = json.loads(process.stdout.readline())
            assert report["playing"] == play
            return report["seconds"]

        yield request, problems
    assert process.returncode == 0


def play_until(request, seconds, file=""):
    for _ in range(600):
        if request(True, file) >= seconds:
            return
        time.sleep(0.05)
    raise AssertionError("it does not play")


def test_it_pauses_and_resumes_from_the_same_place(monkeypatch):
    with player(monkeypatch) as (request, problems):
        play_until(request, 1)
        paused_at = request(False)
        time.sleep(0.3)
        assert request(False) == paused_at >= 1
        assert paused_at <= request(True) < paused_at + 0.5
        play_until(request, paused_at + 0.5)
        assert problems == []


def write_wave(path, frames):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(b"\x00\x10" * frames)


def test_a_file_of_the_users_own_is_looped(monkeypatch, tmp_path):
    path = tmp_path / "月.wav"
    write_wave(path, 800)
    with player(monkeypatch) as (request, problems):
        play_until(request, 0.5, path)
        assert problems == []


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda path: None, "no such file"),
        (lambda path: path.mkdir(), "not a regular file"),
        (lambda path: path.write_text("la la la"), "not WAV, FLAC, MP3 or Ogg Vorbis"),
        (lambda path: write_wave(path, 0), "holds no sound"),
    ],
)
def test_a_file_that_cannot_be_played_is_named_and_the_guzheng_plays(
    monkeypatch, tmp_path, make, reason
):
    path = tmp_path / "song.wav"
    make(path)
    with player(monkeypatch) as (request, problems):
        play_until(request, 0.2, path)
        (problem,) = problems
        assert str(path) in problem and reason in problem


def player_of(terminal):
    def found():
        children = terminal.process.children()
        return [child for child in children if PLAYER_COMMAND[-1] in child.cmdline()]

    terminal.until(found)
    return found()[0]


@pytest.mark.parametrize("ending", ["quit", "SIGKILL", "SIGHUP", "SIGTERM"])
def test_it_ends_with_the_app_however_that_ends(folders, ending):
    with Terminal(BOARD, folders.data, env=NULL) as terminal:
        process = player_of(terminal)
        terminal.until(lambda: process.memory_info().rss > 50e6)  # It is at work.
        assert "Music on" in terminal.text
        if ending == "quit":
            terminal.send(control("q"))
        else:
            terminal.process.send_signal(getattr(signal, ending))
        terminal.until_ended(process)
        assert b"Warning" not in terminal.output and b"Traceback" not in terminal.output


def test_the_key_and_the_button_pause_it_and_the_choice_is_remembered(folders):
    with Terminal(BOARD, folders.data, env=NULL) as terminal:
        process = player_of(terminal)
        terminal.send(control("y"))
        terminal.click(*terminal.find("Music off"))
        terminal.until("Music on")
        terminal.send(control("y"))
        terminal.until("Music off")
        assert terminal.process.children() == [process]
    assert load_settings(folders.settings).given == {"music.play": False}
    with Terminal(BOARD, folders.data, env=NULL) as terminal:
        terminal.until("Music off")
        terminal.watch(0.5)
        assert terminal.process.children() == []


def test_a_player_that_hangs_delays_no_key_and_no_exit(folders):
    with Terminal(BOARD, folders.data, env=NULL) as terminal:
        process = player_of(terminal)
        process.suspend()
        terminal.send(f"{control('y')}f5{ENTER}")
        terminal.until(lambda: terminal.moves == ["f5"])
        terminal.send(control("q"))
        terminal.until_ended(process)


def test_a_player_that_dies_is_told_of_and_can_be_started_again(folders):
    with Terminal(BOARD, folders.data, env=NULL) as terminal:
        first = player_of(terminal)
        first.kill()
        terminal.until("The music has stopped")
        terminal.send(control("y"))
        terminal.watch(BETWEEN_PRESSES + 0.5)
        terminal.send(control("y"))
        assert player_of(terminal) != first


def test_with_no_device_the_button_says_so_and_the_noise_goes_to_the_log(folders):
    # No machine that runs these tests has this backend, which is for web browsers.
    with Terminal(BOARD, folders.data, env={"STONEHALL_SOUND": "webaudio"}) as terminal:
        terminal.click(*terminal.find("No sound device"))
        terminal.until("No sound device was found")
        assert b"Error" not in terminal.output
    assert "MiniaudioError" in (folders.logs / "music.log").read_text()
    assert not folders.settings.exists()
