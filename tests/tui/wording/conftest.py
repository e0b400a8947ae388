from gettext import NullTranslations

import pytest

from tui.i18n import use_translations


class Marking(NullTranslations):
    """A language in which each text is the English one between angle brackets."""

    def gettext(self, message):
        return f"<{message}>"

    def ngettext(self, singular, plural, number):
        return f"<{super().ngettext(singular, plural, number)}>"

    def pgettext(self, context, message):
        return f"<{message}>"


@pytest.fixture
def translated():
    use_translations(Marking())
    yield
    use_translations(NullTranslations())
