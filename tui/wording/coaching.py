"""What the coach says when it stops a game."""

from core.game.game import Game
from core.table.events import Blunder
from tui.i18n import _
from tui.wording.coach import word_explanation
from tui.wording.moves import word_entry
from tui.wording.review import word_harm, word_without_reason


def word_blunder(blunder: Blunder, game: Game) -> tuple[str, str]:
    """Return a headline, and the reason above the cost. The reason may be only a line."""
    move = word_entry(game.rules.grid, game.history[blunder.at])
    if blunder.explanation:
        reason = word_explanation(blunder.explanation, game, addressed=True)
    else:
        reason = word_without_reason(game.rules.grid, blunder.verdict)
    headline = _("Coach: {move} is a blunder").format(move=move)
    return headline, f"{reason}\n{word_harm(blunder.verdict)}".strip()
