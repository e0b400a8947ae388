"""What the screens call sides, computer players and the host, which no guest may be called."""

from core.players.catalogue import LADDERS
from core.rules.position import Colour
from core.storage.settings.languages import LANGUAGES
from tui.i18n import _, in_language, pgettext
from tui.wording.opponents import word_strategy
from tui.wording.players import word_side


def reserved_names() -> set[str]:
    """Return the names in every language, since any guest's screen may show a name."""
    opponents = {opponent.name for ladder in LADDERS.values() for opponent in ladder.opponents}
    names: set[str] = set()
    for language in LANGUAGES:
        with in_language(language):
            names |= {pgettext("player", "You"), _("Computer")}
            names |= {pgettext("speaker", "Host"), _("The host")}
            names |= {*map(word_side, Colour), *map(word_strategy, opponents)}
    return names
