"""The themes of lessons and puzzles: each one's name, and its idea as a first hint."""

from core.coach.theme import Theme
from tui.i18n import N_, _

_WORDS = {
    Theme.RULES: (N_("The rules"), N_("Go through your legal moves, one by one.")),
    Theme.CORNERS: (N_("Corners"), N_("Think about who gets which corner.")),
    Theme.X_AND_C_SQUARES: (
        N_("X- and C-squares"),
        N_("Look closely at the squares next to an empty corner."),
    ),
    Theme.STABILITY: (N_("Stable discs"), N_("Look for discs that can never be flipped back.")),
    Theme.FEW_DISCS: (N_("Few discs"), N_("Flipping less now can win more in the end.")),
    Theme.MOBILITY: (N_("Mobility"), N_("Leave your opponent as few moves as you can.")),
    Theme.QUIET_MOVES: (
        N_("Quiet moves"),
        N_("Look for a move that opens little for your opponent."),
    ),
    Theme.EDGES: (N_("Edges and wedges"), N_("Work out what happens along an edge.")),
    Theme.TEMPO: (N_("Tempo"), N_("Who will run out of safe moves first?")),
    Theme.PARITY: (N_("Parity"), N_("Try to get the last move in each empty region.")),
    Theme.COUNTING: (N_("Counting"), N_("Play each line out in your head, and count the discs.")),
    Theme.FOURS_AND_THREES: (
        N_("Fours and threes"),
        N_("Find each side's longest lines, and see which ends are open."),
    ),
    Theme.BLOCKING: (N_("Blocking"), N_("First find how your opponent means to win.")),
    Theme.FOUR_THREE: (N_("Four-three"), N_("Aim for a stone that makes a four and a three.")),
    Theme.DOUBLE_THREATS: (N_("Double threats"), N_("Aim for a stone that makes two threats.")),
    Theme.WIN_BY_FOURS: (
        N_("Wins by fours"),
        N_("Each four forces its answer. Find the order in which they lead on."),
    ),
    Theme.WIN_BY_THREATS: (
        N_("Wins by threats"),
        N_("Look for a threat that also builds the next one."),
    ),
    Theme.FOULS: (N_("Fouls"), N_("See which points are, or will be, fouls for Black.")),
    Theme.FOUL_TRAPS: (N_("Foul traps"), N_("Make a four that Black could block only by a foul.")),
    Theme.OPENINGS: (N_("Openings"), N_("Whose stones work better together?")),
    Theme.FORKS: (N_("Forks"), N_("Look for a move that makes two threats at once.")),
    Theme.NEVER_LOSING: (N_("Never losing"), N_("What would your opponent like to do next?")),
}


def word_theme(theme: Theme) -> str:
    return _(_WORDS[theme][0])


def word_theme_idea(theme: Theme) -> str:
    """Return a sentence that points to the idea, and gives no move away."""
    return _(_WORDS[theme][1])
