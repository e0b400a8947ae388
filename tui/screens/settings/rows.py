"""The settings that the screen offers, and the values on offer for each."""

from collections.abc import Mapping

from core.storage.settings.keys import AUTO, COLOURS, GLYPHS, THEMES, Value
from tui.preferences import Preferences
from tui.terminal import environment
from tui.widgets.choices import Section

PACE, ANIMATION, MUSIC, VOLUME = "Pace", "Animation", "Music", "Volume"
_ON_OFF: dict[Value, str] = {True: "on", False: "off"}
_THEMES = {
    "dark": "For a dim room. There are also light, high-contrast and colour-blind.",
    "light": "For a bright room, or without colours, for a terminal with a light ground.",
    "high-contrast": "White on black. Black's stones are hollow.",
    "colour-blind": "Nothing rests on red against green.",
}
_DEPTHS = {"truecolor": "true colour", "256": "256", "16": "16", "none": "none"}


def sections(preferences: Preferences) -> dict[str, Section]:
    """By the dotted key of each."""
    depth = _DEPTHS[environment.colour_depth().value]
    glyphs = "Unicode" if environment.has_unicode() else "ASCII"
    music = "The board's music. The setting music.file can name a piece of your own."
    if preferences.music.no_device:
        music = "No sound device was found."
    elif environment.over_ssh():
        music = "Over SSH, the music comes out of the server, and not out of your machine."
    rows: list[tuple[str, str, Mapping[Value, str], str]] = [
        (
            "display.theme",
            "Theme",
            {it: it for it in THEMES},
            _THEMES[preferences.look.theme],
        ),
        (
            "display.colours",
            "Colours",
            {it: _DEPTHS.get(it, it) for it in COLOURS},
            f"Auto is {depth} here. Many terminals have more than they say.",
        ),
        (
            "display.glyphs",
            "Glyphs",
            dict(zip(GLYPHS, (AUTO, "Unicode", "ASCII"), strict=True)),
            f"Auto is {glyphs} here. Choose ASCII if the board looks ragged or torn.",
        ),
        (
            "display.markers",
            "Markers",
            _ON_OFF,
            "Whether games begin with the legal moves marked. A change holds for this one too.",
        ),
        (
            "display.warnings",
            "Warnings",
            _ON_OFF,
            "For learners: points out the opponent's fours and open threes.",
        ),
        (
            "display.animation",
            ANIMATION,
            {AUTO: AUTO, **_ON_OFF},
            "Whether discs are seen turning over. Auto is on, except over SSH.",
        ),
        (
            "play.pace",
            PACE,
            _numbers(preferences.settings.seconds("play.pace"), (0, 0.3, 0.7, 1.5, 3), " s"),
            "The least time before the computer's move appears.",
        ),
        (preferences.music_key, MUSIC, _ON_OFF, music),
        (
            "music.volume",
            VOLUME,
            _numbers(int(preferences.settings.value("music.volume")), (20, 40, 60, 80, 100), "%"),
            "How loud the music is.",
        ),
    ]
    offered = (row for row in rows if preferences.has_music or row[1] not in (MUSIC, VOLUME))
    return {row[0]: _section(preferences, *row) for row in offered}


def _numbers(present: float, usual: tuple[float, ...], unit: str) -> dict[Value, str]:
    """A value from the file is on offer too, in its place."""
    return {number: f"{number:g}{unit}" for number in sorted({present, *usual})}


def _section(
    preferences: Preferences, key: str, name: str, names: Mapping[Value, str], about: str
) -> Section:
    values = list(names)
    return Section(
        name,
        list(names.values()),
        values.index(preferences.settings.value(key)),
        lambda index: preferences.change({key: values[index]}),
        about=about,
    )
