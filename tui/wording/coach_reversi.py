"""The sentences for the coach's reasons in Reversi."""

from core.coach.why import Why
from core.errors import N_, Nn_, Plural

SENTENCES: dict[Why, str | Plural] = {
    Why.WIPE_OUT: N_("{opponent} can now flip every disc on the board and win at once: {line}."),
    Why.GIVES_CORNER: N_(
        "This gives up the corner {corner}: {opponent} can take it now, but not after {better}."
    ),
    Why.MISSES_CORNER: N_("The corner {corner} was there to be taken."),
    Why.LEAVES_CORNER: N_("The corner {corner} was there to be taken. Now {opponent} gets it."),
    Why.X_SQUARE_LOSES_CORNER: N_(
        "The X-square {move} gives up the corner next to it: {opponent} goes on to take {corner}."
    ),
    Why.C_SQUARE_LOSES_CORNER: N_(
        "The C-square {move} gives up the corner next to it: {opponent} goes on to take {corner}."
    ),
    Why.LOSES_CORNER: N_("This gives up the corner {corner}: {opponent} takes it after {line}."),
    Why.MISSES_CORNER_WIN: N_("Playing {better} would have won the corner {corner}, after {line}."),
    Why.LOSES_CORNER_IN_THE_END: N_(
        "With best play {opponent} now gets the corner {corner}, which {better} would have won."
    ),
    Why.X_SQUARE: N_(
        "It is too early for the X-square {move}: "
        "it can give {opponent} a way into the corner {corner}."
    ),
    Why.C_SQUARE: N_(
        "There was no need for the C-square {move}: "
        "it can give {opponent} a way into the corner {corner}."
    ),
    Why.ALLOWS_WEDGE: N_("This leaves a gap on the edge: {opponent} wedges in at {wedge}."),
    Why.MISSES_WEDGE: N_(
        "Playing {better} would have wedged a disc between two of {opponent}'s on the edge."
    ),
    Why.UNBALANCED_EDGE: N_(
        "This makes an unbalanced edge of five, which {opponent} can attack near {corner}."
    ),
    Why.LOSES_EDGE: Nn_(
        "{opponent} now takes {count} edge disc, by playing {reply}.",
        "{opponent} now takes {count} edge discs, by playing {reply}.",
    ),
    Why.EDGE_DISC_TAKEN: N_(
        "{opponent} takes this disc straight back along the edge, at {reply}, and keeps it."
    ),
    Why.GIVES_STABLE_DISCS: Nn_(
        "After {line}, {opponent} has gained {count} edge disc that can never be flipped.",
        "After {line}, {opponent} has gained {count} edge discs that can never be flipped.",
    ),
    Why.MISSES_STABLE_DISCS: Nn_(
        "The line {line} would have gained {count} edge disc that can never be flipped.",
        "The line {line} would have gained {count} edge discs that can never be flipped.",
    ),
    Why.MUST_PASS: N_("After {line}, {mover} has no move and must pass."),
    Why.MISSES_PASS: N_(
        "Playing {better} would have left {opponent} without a move, and forced a pass."
    ),
    Why.FEW_MOVES: Nn_(
        "After {reply}, {mover} has only {count} move. "
        "Playing {better} instead would have kept {instead}.",
        "After {reply}, {mover} has only {count} moves. "
        "Playing {better} instead would have kept {instead}.",
    ),
    Why.GIVES_SAFE_MOVES: Nn_(
        "This leaves {opponent} {count} move that risks no corner. "
        "Playing {better} would have left {instead}.",
        "This leaves {opponent} {count} moves that risk no corner. "
        "Playing {better} would have left {instead}.",
    ),
    Why.GIVES_MOVES: Nn_(
        "This gives {opponent} {count} move to choose from. "
        "Playing {better} would have left only {instead}.",
        "This gives {opponent} {count} moves to choose from. "
        "Playing {better} would have left only {instead}.",
    ),
    Why.LOSES_MOBILITY: Nn_(
        "After {line}, {mover} is down to {count} move. "
        "Playing {better} instead would have kept {instead}.",
        "After {line}, {mover} is down to {count} moves. "
        "Playing {better} instead would have kept {instead}.",
    ),
    Why.TOO_MANY_DISCS: Nn_(
        "Flipping {count} disc so early gives {opponent} more moves. "
        "Playing {better} flips only {instead}.",
        "Flipping {count} discs so early gives {opponent} more moves. "
        "Playing {better} flips only {instead}.",
    ),
    Why.LOUD_MOVE: Nn_(
        "This flips {count} frontier disc, next to empty squares. "
        "The quieter {better} flips {instead}.",
        "This flips {count} frontier discs, next to empty squares. "
        "The quieter {better} flips {instead}.",
    ),
    Why.LONG_FRONTIER: Nn_(
        "This leaves {mover} {count} frontier disc, next to empty squares. "
        "Playing {better} leaves {instead}.",
        "This leaves {mover} {count} frontier discs, next to empty squares. "
        "Playing {better} leaves {instead}.",
    ),
    Why.LOSES_TEMPO: N_(
        "This opens {reply} for {opponent}. "
        "Playing {better} would have given {opponent} no new move."
    ),
    Why.LEAVES_QUIET_MOVE: N_(
        "There was a quiet move at {better}, and now {opponent} gets it instead."
    ),
    Why.LEAVES_LONE_SQUARE: N_(
        "The lone square {better} was a spare move. Now {opponent} fills it, and gains a tempo."
    ),
    Why.GIVES_QUIET_MOVE: N_(
        "This gives {opponent} a quiet move at {reply}, which {better} would not have allowed."
    ),
    Why.OPENS_EVEN_REGION: Nn_(
        "This opens an even region of {count} square, so {opponent} gets its last move, at {last}.",
        "This opens an even region of {count} squares, so {opponent} gets its last move, "
        "at {last}.",
    ),
    Why.LOSES_LAST_MOVE: N_(
        "{opponent} now gets the last move in the region of {last}. "
        "Playing {better} would have kept it."
    ),
    Why.KEEPS_FEWER_DISCS: Nn_(
        "Playing {better} flips {count} disc that is never flipped back, "
        "against {instead} for this move.",
        "Playing {better} flips {count} discs that are never flipped back, "
        "against {instead} for this move.",
    ),
    Why.LOSES_DISCS: Nn_(
        "{opponent} now takes {count} disc for good at {reply}. "
        "Playing {better} would have secured it.",
        "{opponent} now takes {count} discs for good at {reply}. "
        "Playing {better} would have secured them.",
    ),
    Why.WIPES_OUT: N_("It flips the last of {opponent}'s discs, and wins at once."),
    Why.TAKES_CORNER: N_("It takes the corner {corner}, which can never be flipped."),
    Why.WINS_CORNER: N_("It wins the corner {corner}, after {line}."),
    Why.GUARDS_CORNER: N_("It keeps {opponent} out of the corner {corner}."),
    Why.FORCES_PASS: N_("It leaves {opponent} without a move, and forces a pass."),
    Why.WEDGES: N_("It wedges a disc between two of {opponent}'s on the edge."),
    Why.GAINS_STABLE_DISCS: Nn_(
        "It gains {count} edge disc that can never be flipped.",
        "It gains {count} edge discs that can never be flipped.",
    ),
    Why.KEEPS_PARITY: N_("It plays into an odd region, and gets the last move there."),
    Why.LEAVES_NO_SAFE_MOVE: N_("It leaves {opponent} only moves that risk a corner."),
    Why.LIMITS_MOVES: Nn_(
        "It leaves {opponent} {count} move, fewer than any other would.",
        "It leaves {opponent} {count} moves, fewer than any other would.",
    ),
    Why.GAINS_TEMPO: N_("It gives {opponent} no new move."),
    Why.QUIET_MOVE: N_("It is a quiet move: no disc that it flips is next to an empty square."),
    Why.ONLY_MOVE: N_("It is the only legal move."),
    Why.KEEPS_DISCS: Nn_(
        "It flips {count} disc that best play never flips back.",
        "It flips {count} discs that best play never flips back.",
    ),
    Why.FEWEST_REPLIES: Nn_(
        "It leaves {opponent} {count} move, and no other leaves fewer.",
        "It leaves {opponent} {count} moves, and no other leaves fewer.",
    ),
    Why.SHORT_FRONTIER: N_("It leaves {mover} as few discs next to empty squares as possible."),
    Why.FLIPS_FEWEST: N_("It flips as few discs as possible, which tends to help early on."),
    Why.STAYS_CENTRAL: N_("It stays in the middle 16 squares, which is a good rule early on."),
}

#: For the sentences that name the mover, those that say "you" instead.
ADDRESSED: dict[Why, str | Plural] = {
    Why.MUST_PASS: N_("After {line}, you have no move and must pass."),
    Why.SHORT_FRONTIER: N_("It leaves you as few discs next to empty squares as possible."),
    Why.FEW_MOVES: Nn_(
        "After {reply}, you have only {count} move. "
        "Playing {better} instead would have kept {instead}.",
        "After {reply}, you have only {count} moves. "
        "Playing {better} instead would have kept {instead}.",
    ),
    Why.LOSES_MOBILITY: Nn_(
        "After {line}, you are down to {count} move. "
        "Playing {better} instead would have kept {instead}.",
        "After {line}, you are down to {count} moves. "
        "Playing {better} instead would have kept {instead}.",
    ),
    Why.LONG_FRONTIER: Nn_(
        "This leaves you {count} frontier disc, next to empty squares. "
        "Playing {better} leaves {instead}.",
        "This leaves you {count} frontier discs, next to empty squares. "
        "Playing {better} leaves {instead}.",
    ),
}
