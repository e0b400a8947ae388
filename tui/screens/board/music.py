"""The music's command, and its button in the header."""

from tui.preferences import Preferences
from tui.terminal import palette
from tui.widgets.commands import Command
from tui.widgets.rows import Row, Span


def music_commands(preferences: Preferences) -> list[Command]:
    what = "Pause the music, or let it go on"
    return [
        Command(preferences.keys["music"], "Music", preferences.toggle_music, what)
    ] * preferences.has_music


def music_button(preferences: Preferences, room: int) -> Row:
    """It says less where it would crowd out the heading."""
    if not preferences.has_music:
        return ()
    (command,) = music_commands(preferences)
    if not preferences.music_on:
        text, short = "♪ Music off", "♪ off"
    elif preferences.music.no_device:
        text, short = "No sound device", "No sound"
    else:
        text, short = "♪ Music on", "♪ on"
    spans = [Span(f" {text} ", palette.PLAIN + palette.ON_SELECTED, command.run)]
    if command.key:
        spans.append(Span(f"({command.key_name}) ", palette.KEY + palette.ON_SELECTED, command.run))
    if sum(len(span.text) for span in spans) > room:
        return [Span(f" {short} ", spans[0].style, command.run)]
    return spans
