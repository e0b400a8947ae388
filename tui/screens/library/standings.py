"""The dialog with the player's record against each opponent."""

from textual.content import Content

from core.players.catalogue import LADDERS
from core.rules.games import GAMES
from core.storage.library.library import Library
from tui.dialogs.text import TextDialog
from tui.i18n import _
from tui.widgets.text import FittedText, lines, plain, two_columns
from tui.wording.games import word_title
from tui.wording.library import suggestion_sentence, word_tally
from tui.wording.opponents import word_strategy


def standings_dialog(library: Library, opened_by: str, has_engines: bool) -> TextDialog:
    """Return the record against every opponent that has been played, weakest first."""
    tallies = library.standings()

    def section(game: str, width: int) -> Content:
        ladder = [opponent.name for opponent in LADDERS[game].opponents]
        played = sorted(opponent for name, opponent in tallies if name == game)
        played.sort(key=lambda name: ladder.index(name) if name in ladder else len(ladder))
        rows = [
            (plain(word_strategy(name), "bold"), plain(word_tally(tallies[game, name])))
            for name in played
        ]
        parts = [plain(word_title(GAMES[game]), "bold $accent"), two_columns(rows, width)]
        if has_engines:
            parts.append(plain(suggestion_sentence(library.suggestion(game)), "$secondary"))
        return lines(*parts)

    def lay_out(width: int) -> Content:
        games = [game for game in GAMES if any(name == game for name, _opponent in tallies)]
        note = _(
            "It counts your finished games against the computer, played from their first move."
        )
        sections = [section(game, width) for game in games] or [plain(_("No games yet."))]
        return Content("\n\n").join([*sections, plain(note, "$text-muted")])

    return TextDialog(_("Your record"), FittedText(lay_out), opened_by)
