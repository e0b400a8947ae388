"""The gettext functions through which every text for a person goes.

Write whole sentences with named placeholders: `_("Saved to slot {number}.").format(number=2)`.
Where a text is set down before the language is known, as in a constant or in `BINDINGS`, mark it
with `N_` and pass it to `_` when it is shown.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from gettext import NullTranslations, translation
from pathlib import Path

from core.errors import N_

__all__ = [
    "N_",
    "_",
    "current_language",
    "in_language",
    "ngettext",
    "pgettext",
    "use_language",
    "use_stand_ins",
    "use_translations",
]

LOCALES = Path(__file__).with_name("locales")

_language, _translations = "en", NullTranslations()
_stand_ins: Mapping[str, str] = {}


def current_language() -> str:
    return _language


def use_language(language: str) -> None:
    """Word all texts in this language from now on, such as `zh`. English needs no catalogue."""
    global _language
    _language = language
    use_translations(translation("stonehall", LOCALES, [language], fallback=True))


@contextmanager
def in_language(language: str) -> Iterator[None]:
    """Word texts for somebody else. The block must not await: the language is the process's."""
    before = _language
    use_language(language)
    try:
        yield
    finally:
        use_language(before)


def use_translations(translations: NullTranslations) -> None:
    """Take all texts from this catalogue from now on."""
    global _translations
    _translations = translations


def use_stand_ins(stand_ins: Mapping[str, str]) -> None:
    """Replace these English texts with others from now on, before they are translated."""
    global _stand_ins
    _stand_ins = stand_ins


def _(text: str) -> str:
    text = _stand_ins.get(text, text)
    return text and _translations.gettext(text)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _translations.ngettext(singular, plural, number)


def pgettext(context: str, text: str) -> str:
    """Translate a short text whose meaning depends on where it stands, such as `Draw`."""
    return _translations.pgettext(context, text)
