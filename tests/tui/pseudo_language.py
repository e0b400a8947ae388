"""A language for tests, which is English in other letters: ⟦Ŝťａŕť⟧.

It is about a third wider, has double-width characters and no ASCII letter, and its brackets show
where a text has been cut.
"""

import re
from gettext import NullTranslations
from string import ascii_letters

from core.learn import lesson, lesson_task
from core.learn.lesson_values import read_text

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
    """Have the lessons speak it too. Their texts are in their files, and not in a catalogue."""
    for module in (lesson, lesson_task):
        monkeypatch.setattr(module, "read_text", lambda *given: translate(read_text(*given)))


class PseudoLanguage(NullTranslations):
    def gettext(self, message):
        return translate(message)

    def ngettext(self, singular, plural, number):
        return translate(singular if number == 1 else plural)

    def pgettext(self, context, message):
        return translate(message)
