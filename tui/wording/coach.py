"""The coach's reasons, and the names of habits."""

from core.coach.explanation import Explanation, Why
from core.coach.theme import Theme
from core.errors import N_
from core.game.game import Game
from tui.i18n import _
from tui.wording.players import word_side

_SENTENCES = {
    Why.GIVES_CORNER: N_("This gives up the corner {corner}: {opponent} can take it at once."),
    Why.TAKES_CORNER: N_("It takes a corner, which can never be flipped."),
    Why.MISSES_WIN: N_("{better} would have won at once."),
    Why.MISSES_BLOCK: N_("{opponent} now wins at {better}, which had to be blocked."),
    Why.WINS: N_("It wins at once."),
    Why.BLOCKS_WIN: N_("It blocks {opponent}, who would win there."),
}

_HABITS = {
    Theme.RULES: N_("Overlooking the rules"),
    Theme.CORNERS: N_("Giving up corners"),
    Theme.X_AND_C_SQUARES: N_("Playing next to empty corners"),
    Theme.STABILITY: N_("Neglecting stable discs"),
    Theme.FEW_DISCS: N_("Flipping too many discs early"),
    Theme.MOBILITY: N_("Losing the fight for moves"),
    Theme.QUIET_MOVES: N_("Passing over quiet moves"),
    Theme.EDGES: N_("Weakening the edges"),
    Theme.TEMPO: N_("Losing tempo"),
    Theme.PARITY: N_("Giving away the last move"),
    Theme.COUNTING: N_("Miscounting endings"),
    Theme.FOURS_AND_THREES: N_("Overlooking fours and threes"),
    Theme.BLOCKING: N_("Defending at the wrong point"),
    Theme.FOUR_THREE: N_("Overlooking four-threes"),
    Theme.DOUBLE_THREATS: N_("Overlooking double threats"),
    Theme.WIN_BY_FOURS: N_("Overlooking wins by fours"),
    Theme.WIN_BY_THREATS: N_("Overlooking attacks by threats"),
    Theme.FOULS: N_("Playing fouls"),
    Theme.FOUL_TRAPS: N_("Overlooking foul traps"),
    Theme.OPENINGS: N_("Drifting in the opening"),
    Theme.FORKS: N_("Overlooking forks"),
    Theme.NEVER_LOSING: N_("Overlooking a row that lacks one mark"),
}


def word_explanation(explanation: Explanation, game: Game, *, addressed: bool) -> str:
    """Return a reason as a sentence. If `addressed`, it calls the mover "you"."""
    grid, mover = game.rules.grid, explanation.mover
    return _(_SENTENCES[explanation.why]).format(
        mover=word_side(mover, game),
        opponent=word_side(mover.opponent, game),
        **{name: grid.name(point) for name, point in explanation.named.items()},
        **explanation.counts,
    )


def word_habit(theme: Theme) -> str:
    """Return the neglect of an idea as a habit, such as `Giving up corners`."""
    return _(_HABITS[theme])
