"""A language for tests, which is English in other letters: ⟦Ŝťａŕť⟧.

It is about a third wider, has double-width characters and no ASCII letter, and its brackets show
where a text has been cut.
"""

import re
from gettext import NullTranslations
from string import ascii_letters

from core.learn import lesson, lesson_task
from core.learn.lesson_values import read_text
from tui import i18n

OPEN, CLOSE = "⟦", "⟧"
_LETTERS = str.maketrans(
    ascii_letters, "ａƀćďｅƒĝĥíĵķľɱńｏƥɋŕśťúʋŵẋýźＡƁĆĎＥƑĜĤÍĴĶĽṀŃＯƤɊŔŚŤÚƲŴẊÝŹ"
)
_PLACEHOLDER = re.compile(r"(\{[^}]*\})")


def translate(text):
    if not text:
        return text
    parts = _PLACEHOLDER.split(text)
    parts[::2] = [part.translate(_LETTERS) for part in parts[::2]]
    return OPEN + "".join(parts) + CLOSE


def translate_the_lessons(monkeypatch):
    """Have the lessons speak it whenever the app does. Their texts are in their own files."""

    def read_translated(value, _language, *longest):
        text = read_text(value, "en", *longest)
        return translate(text) if OPEN in i18n._("Start") else text

    for module in (lesson, lesson_task):
        monkeypatch.setattr(module, "read_text", read_translated)


def use_in_place_of_chinese(monkeypatch):
    """Have the setting `zh` give the pseudo-language, so that no two texts are alike."""

    def translation(domain, folder, languages, fallback):
        return PseudoLanguage() if languages == ["zh"] else NullTranslations()

    monkeypatch.setattr(i18n, "translation", translation)
    translate_the_lessons(monkeypatch)


class PseudoLanguage(NullTranslations):
    def gettext(self, message):
        return translate(message)

    def ngettext(self, singular, plural, number):
        return translate(singular if number == 1 else plural)

    def pgettext(self, context, message):
        return translate(message)
