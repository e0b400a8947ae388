"""What stands beside the board in an exercise."""

from textual.content import Content

from core.game.game import Game
from core.learn.attempt import Attempt
from core.learn.trainer import Trainer
from core.rules.position import Colour
from tui.terminal.display_profile import DisplayProfile
from tui.widgets.board.surfaces import stone_icon
from tui.widgets.text import lines, plain, spread
from tui.wording.attempt import AttemptWords
from tui.wording.training import word_count, word_puzzle_facts


def count_line(trainer: Trainer, shown: Game, profile: DisplayProfile, width: int) -> Content:
    """Return how far the training has come, and each side's score if the game keeps one."""
    scores = Content()
    for colour in Colour:
        score = shown.position.score(colour)
        if score is not None:
            icon = stone_icon(shown.rules, colour, profile)
            scores += Content.styled(icon.text, str(icon.style)) + plain(f"{score:3} ", "bold")
    count = plain(f" {word_count(trainer.training)}", "bold")
    return spread(count, scores, width).stylize_before("on $panel")


def headline_class(attempt: Attempt) -> str:
    """Return the headline's CSS class."""
    if attempt.ruling and not attempt.ruling.is_right:
        return "wrong"
    return "right" if attempt.ruling else "asking"


def panel_text(trainer: Trainer, words: AttemptWords) -> Content:
    """Return the paragraphs under the headline. The hint is first, so that it is in view."""
    paragraphs = (
        plain(words.hint, "bold $secondary"),
        plain(words.answer),
        plain(words.task),
        lines(*(plain(fact, "$text-muted") for fact in word_puzzle_facts(trainer))),
    )
    return Content("\n\n").join(filter(None, paragraphs))
