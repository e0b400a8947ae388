"""The coach's reasons, and the names of habits."""

from core.coach.explanation import Explanation
from core.coach.habits import Habit
from core.coach.theme import Theme
from core.coach.why import Why
from core.errors import N_, Plural
from core.game.game import Game
from tui.i18n import _, ngettext
from tui.wording import coach_reversi, coach_rows
from tui.wording.moves import word_action
from tui.wording.players import word_side

_SENTENCES = coach_reversi.SENTENCES | coach_rows.SENTENCES
_ADDRESSED = _SENTENCES | coach_reversi.ADDRESSED | coach_rows.ADDRESSED

#: A name has to be true of every reason that counts towards it.
_HABITS = {
    Why.FAR_FROM_PLAY: N_("Playing far from the action"),
    Why.STARTS_NEAR_EDGE: N_("Starting near the edge"),
    Theme.RULES: N_("Overlooking the rules"),
    Theme.CORNERS: N_("Letting corners go"),
    Theme.X_AND_C_SQUARES: N_("Playing next to empty corners"),
    Theme.STABILITY: N_("Neglecting stable discs"),
    Theme.FEW_DISCS: N_("Flipping too many discs early"),
    Theme.MOBILITY: N_("Losing the fight for moves"),
    Theme.QUIET_MOVES: N_("Neglecting quiet play"),
    Theme.EDGES: N_("Misplaying the edges"),
    Theme.TEMPO: N_("Losing tempo"),
    Theme.PARITY: N_("Giving away the last move"),
    Theme.COUNTING: N_("Losing discs in the ending"),
    Theme.FOURS_AND_THREES: N_("Mishandling fours and threes"),
    Theme.BLOCKING: N_("Missing the best block"),
    Theme.FOUR_THREE: N_("Overlooking four-threes"),
    Theme.DOUBLE_THREATS: N_("Overlooking key points"),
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
    sentence = (_ADDRESSED if addressed else _SENTENCES)[explanation.why]
    if isinstance(sentence, Plural):
        text = ngettext(sentence.one, sentence.many, explanation.counts["count"])
    else:
        text = _(sentence)
    return text.format(
        line=" ".join(word_action(grid, action) for action in explanation.line),
        mover=word_side(mover, game),
        opponent=word_side(mover.opponent, game),
        **{name: grid.name(point) for name, point in explanation.named.items()},
        **explanation.counts,
    )


def word_habit(habit: Habit) -> str:
    """Return a habit's name, such as `Letting corners go`."""
    return _(_HABITS[habit.why or habit.theme])
