"""The settings that the screen offers. Each field is named by its dotted key."""

from collections.abc import Mapping

from core.files.confinement import is_guest
from core.storage.settings.keys import AUTO, Value
from core.storage.settings.languages import LANGUAGES
from core.storage.settings.settings import Settings
from tui import language
from tui.i18n import _, pgettext
from tui.preferences import Preferences
from tui.terminal import environment
from tui.terminal.display_profile import glyphs_for
from tui.terminal.traits import TerminalTraits
from tui.widgets.form import Field
from tui.widgets.picker import PickerOption
from tui.widgets.text import plain
from tui.wording.players import word_what_a_coach_does
from tui.wording.text import join_sentences

_PACES, _VOLUMES = (0, 0.3, 0.7, 1.5, 3), (20, 40, 60, 80, 100)
_FOR_ENGINES = ("play.pace", "play.coach", "play.book")


def settings_fields(
    preferences: Preferences, traits: TerminalTraits, has_engines: bool
) -> list[Field]:
    settings = preferences.settings

    def field(key: str, label: str, names: Mapping[Value, str], about: str) -> Field:
        options = [PickerOption(plain(name), value) for value, name in names.items()]
        return Field(key, label, options, settings.value(key), about=about)

    auto: dict[Value, str] = {AUTO: pgettext("setting", "Auto")}
    on_off: dict[Value, str] = {True: pgettext("setting", "On"), False: pgettext("setting", "Off")}
    depths: dict[Value, str] = {
        "truecolor": _("True colour"),
        "256": "256",
        "16": "16",
        "none": pgettext("colours", "None"),
    }
    glyphs: dict[Value, str] = {
        "smooth": pgettext("glyphs", "Smooth"),
        "unicode": pgettext("glyphs", "Basic"),
        "cjk": pgettext("glyphs", "CJK-safe"),
        "ascii": _("ASCII"),
    }
    languages: dict[Value, str] = dict(LANGUAGES.items())
    fields = [
        field("display.theme", _("Theme"), _theme_names(), _about(settings.word("display.theme"))),
        field(
            "display.colours",
            _("Colours"),
            auto | depths,
            _("Auto is {value} here. Many terminals have more than they say.").format(
                value=depths[environment.colour_depth().value]
            ),
        ),
        field(
            "display.glyphs",
            _("Glyphs"),
            auto | glyphs,
            _("Auto is {value} here. Take the first with which the board looks right.").format(
                value=glyphs[glyphs_for(traits)]
            ),
        ),
        field(
            "display.markers",
            _("Markers"),
            on_off,
            _("Whether games begin with the legal moves marked. A change holds for this one too."),
        ),
        field(
            "display.warnings",
            _("Warnings"),
            on_off,
            _("For learners: points out the opponent's fours and open threes."),
        ),
        field(
            "display.animation",
            _("Animation"),
            auto | on_off,
            _("Whether discs are seen turning over. Auto is on, except over SSH."),
        ),
        field(
            "play.pace",
            _("Pace"),
            _numbers(settings.seconds("play.pace"), _PACES, _("{number} s")),
            _("The least time before the computer's move appears."),
        ),
        field(
            "play.coach",
            _("Coach"),
            on_off,
            join_sentences(_("For new games against the computer."), word_what_a_coach_does()),
        ),
        field(
            "play.book",
            pgettext("setting", "Book"),
            on_off,
            _("Whether the master and hints take known opening moves from the book, at once."),
        ),
    ]
    if not has_engines:
        fields = [each for each in fields if each.name not in _FOR_ENGINES]
    if is_guest():
        about = _("Whether the terminal rings at your turn against a guest, and at a challenge.")
        fields.append(field("play.bell", pgettext("setting", "Bell"), on_off, about))
    else:
        about = _("Whether the master also thinks in your time, for up to a minute a move.")
        fields.append(field("play.ponder", pgettext("setting", "Ponder"), on_off, about))
    if preferences.has_music:
        volumes = _numbers(int(settings.value("music.volume")), _VOLUMES, "{number}%")
        fields.append(field(preferences.music_key, _("Music"), on_off, _about_music(preferences)))
        fields.append(field("music.volume", _("Volume"), volumes, _("How loud the music is.")))
    # Translators: add the English word, for somebody who cannot read this language.
    label = pgettext("setting", "Language")
    return [*fields, field(language.SETTING, label, auto | languages, _about_language(settings))]


def _theme_names() -> dict[Value, str]:
    return {
        "dark": pgettext("theme", "Dark"),
        "light": pgettext("theme", "Light"),
        "high-contrast": pgettext("theme", "High contrast"),
        "colour-blind": pgettext("theme", "Colour-blind"),
    }


def _about(theme: str) -> str:
    return {
        "dark": _("For a dim room. There are also light, high-contrast and colour-blind."),
        "light": _(
            "For a bright room, or without colours, for a terminal with a light background."
        ),
        "high-contrast": _("White on black. Black's stones are hollow."),
        "colour-blind": _("Nothing rests on red against green."),
    }[theme]


def _about_language(settings: Settings) -> str:
    choice = settings.word(language.SETTING)
    if choice not in (AUTO, language.language_here(choice)):
        return _("This terminal's encoding lacks that language, so English stands in for it.")
    text = _("Auto is {value} here. It follows the language of your system.")
    return text.format(value=LANGUAGES[language.language_here(AUTO)])


def _about_music(preferences: Preferences) -> str:
    if preferences.music.no_device:
        return _("No sound device was found.")
    if environment.over_ssh():
        return _("Over SSH, the music comes out of the server, and not out of your machine.")
    return _("The board's music. The setting music.file can name a piece of your own.")


def _numbers(present: float, usual: tuple[float, ...], template: str) -> dict[Value, str]:
    """Return the names of the usual numbers, and in its place of the one from the file."""
    return {number: template.format(number=f"{number:g}") for number in sorted({present, *usual})}
