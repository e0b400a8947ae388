"""The sentences for the coach's reasons in the row games."""

from core.coach.why import Why
from core.errors import N_, Plural

SENTENCES: dict[Why, str | Plural] = {
    Why.MISSES_WIN: N_("Playing {better} would have won at once."),
    Why.MISSES_BLOCK: N_("{opponent} now wins at {better}, which had to be blocked."),
    Why.WINS: N_("It wins at once."),
    Why.BLOCKS_WIN: N_("It blocks {opponent}, who would win there."),
    Why.TAKES_CENTRE: N_("It takes the centre, with room for a row in every direction."),
    Why.FOUL_DOUBLE_THREE: N_(
        "Playing {move} is a foul: Black may not make two open threes at once."
    ),
    Why.FOUL_DOUBLE_FOUR: N_("Playing {move} is a foul: Black may not make two fours at once."),
    Why.FOUL_OVERLINE: N_("Playing {move} is a foul: Black may not make a row of six or more."),
    Why.MISSES_OPEN_FOUR: N_(
        "Playing {start} would have made an open four, which cannot be stopped."
    ),
    Why.MISSES_DOUBLE_FOUR: N_(
        "Playing {start} would have made two fours at once, and only one can be blocked."
    ),
    Why.MISSES_FOUR_THREE: N_(
        "Playing {start} would have won with a four and an open three at once."
    ),
    Why.MISSES_FOUL_TRAP: N_(
        "There was a win by fours from {start}: in the end {opponent}'s only block, {foul}, "
        "is a foul."
    ),
    Why.MISSES_WIN_BY_FOURS: N_("There was a win by fours, starting at {start}."),
    Why.SLOWER_WIN: N_("This still wins, but {start} wins sooner, with nothing but fours."),
    Why.FAR_FROM_PLAY: N_(
        "This stone is far from the play: it builds no line and blocks none. "
        "The place to play was {better}."
    ),
    Why.STARTS_NEAR_EDGE: N_(
        "So near the edge, a stone has room for fewer rows. The place to start was {better}."
    ),
    Why.MISSES_DOUBLE_THREE: N_("Playing {start} would have won with two open threes at once."),
    Why.MISSES_WIN_BY_THREATS: N_(
        "There was a forced win, starting with threats at {start} and then {then}."
    ),
    Why.ALLOWS_OPEN_FOUR: N_(
        "This does not stop {opponent}'s three, which becomes an open four at {start}."
    ),
    Why.ALLOWS_DOUBLE_FOUR: N_("{opponent} now wins at {start}, with two fours at once."),
    Why.ALLOWS_FOUR_THREE: N_(
        "{opponent} now wins at {start}, with a four and an open three at once."
    ),
    Why.ALLOWS_FOUL_TRAP: N_(
        "{opponent} now wins by fours from {start}: in the end {mover}'s only block, {foul}, "
        "is a foul."
    ),
    Why.ALLOWS_WIN_BY_FOURS: N_("{opponent} now wins by fours, starting at {start}."),
    Why.FOUR_BACKFIRES: N_(
        "This four forces {opponent} to block at {start}, and that block starts a win by fours."
    ),
    Why.ALLOWS_DOUBLE_THREE: N_("{opponent} now wins at {start}, with two open threes at once."),
    Why.ALLOWS_WIN_BY_THREATS: N_(
        "{opponent} now has a forced win, starting with threats at {start} and then {then}."
    ),
    Why.WRONG_BLOCK_LOSES: N_(
        "This blocks the three at the wrong point: {opponent} wins, starting at {start}. "
        "It had to be blocked at {better}."
    ),
    Why.WRONG_SIDE: N_(
        "This blocks the three at the wrong point: {opponent} attacks again at {better}, "
        "where the block belonged."
    ),
    Why.WRONG_BLOCK: N_(
        "This blocks the three, but {opponent} attacks again at {reply}. "
        "Blocking at {better} stops that too."
    ),
    Why.PASSIVE_BLOCK: N_(
        "This only blocks the three. Playing {better} blocks it and makes a threat as well."
    ),
    Why.IDLE_BLOCK: N_(
        "This blocks the three, but the block at {better} builds more for an attack."
    ),
    Why.BLOCKED_WITH_THREAT: N_(
        "{opponent} blocks this at {reply} with a threat, and takes over the attack."
    ),
    Why.WASTES_FOUR: N_("This uses up a four for nothing: {opponent} just blocks at {reply}."),
    Why.WASTES_THREE: N_(
        "This three leads nowhere: {opponent} blocks at {reply}, and the attack is over."
    ),
    Why.LOSES_INITIATIVE: N_(
        "This lets {opponent} attack first, at {reply}. "
        "The threat at {better} would have kept the initiative."
    ),
    Why.LEAVES_ATTACKING_POINT: N_(
        "This lets {opponent} attack at {better}, the point that had to be taken first."
    ),
    Why.LEAVES_LINE_OPEN: N_(
        "This lets {opponent} attack at {reply}. Playing {better} would have blocked that line."
    ),
    Why.LEAVES_KEY_POINT: N_(
        "{opponent} now takes the key point {better}, and builds several lines at once."
    ),
    Why.LOSES_KEY_POINT: N_(
        "The point to attack from was {better}, and now {opponent} takes it away."
    ),
    Why.MISSES_ATTACK: N_(
        "This makes no threat. There was a strong attack, with {start} and then {then}."
    ),
    Why.ALLOWS_ATTACK: N_(
        "{opponent} now gets the initiative, with threats at {start} and then {then}."
    ),
    Why.ALLOWS_LINES: N_(
        "{opponent} now builds several lines at once at {reply}. "
        "Playing {better} would have cut across that."
    ),
    Why.MISSES_LINES: N_(
        "This builds too little. Playing {better} would have built several lines at once."
    ),
    Why.MISSES_BLOCK_AND_BUILD: N_(
        "Playing {better} would have done two jobs: it blocks {opponent}'s open two, "
        "and builds a line as well."
    ),
    Why.LEAVES_TWO: N_(
        "This leaves {opponent}'s open two free to become a three. "
        "Playing {better} would have blocked it."
    ),
    Why.MAKES_OPEN_FOUR: N_("It makes an open four, which cannot be stopped."),
    Why.MAKES_DOUBLE_FOUR: N_("It makes two fours at once, and only one can be blocked."),
    Why.MAKES_FOUR_THREE: N_("It wins with a four and an open three at once."),
    Why.SETS_FOUL_TRAP: N_(
        "It wins by fours: in the end {opponent}'s only block, {foul}, is a foul."
    ),
    Why.WINS_BY_FOURS: N_("It starts a win by fours."),
    Why.MAKES_DOUBLE_THREE: N_("It wins with two open threes at once."),
    Why.WINS_BY_THREATS: N_("It starts a forced win with a run of threats."),
    Why.BLOCKS_THREE: N_("It blocks {opponent}'s three, before that becomes an open four."),
    Why.STOPS_FOURS: N_("It stops {opponent}'s win by fours, which would start at {start}."),
    Why.MAKES_FOUR: N_("It makes a four, so {opponent} must block at {reply}."),
    Why.MAKES_THREE: N_("It makes an open three, which {opponent} must answer."),
    Why.THREATENS_FOURS: N_("It threatens a win by fours, starting at {start}."),
    Why.BUILDS_LINES: N_("It builds several lines at once."),
    Why.BLOCKS_TWO: N_("It takes the point where {opponent} would make an open three."),
    Why.BUILDS_LINE: N_("It builds a line that has room to grow to five."),
    Why.BLOCKS_LINE: N_("It takes a point where {opponent} would build a line."),
    Why.MISSES_FORK: N_(
        "Playing {better} would have made a fork: two ways to win, at {first} and {second}."
    ),
    Why.MISSES_FORCED_FORK: N_(
        "Playing {better} would have forced {opponent} to block, and led to a fork at {fork}."
    ),
    Why.ALLOWS_FORK: N_(
        "{opponent} now makes a fork at {fork}: two ways to win, at {first} and {second}."
    ),
    Why.FORCES_INTO_FORK: N_(
        "This forces {opponent} to block at {fork}, which makes a fork: two ways to win, "
        "at {first} and {second}."
    ),
    Why.ALLOWS_FORCED_FORK: N_(
        "{opponent} now plays {start}, which forces a block, and goes on to a fork at {fork}."
    ),
    Why.FORKS: N_("It makes a fork: two ways to win, at {first} and {second}."),
    Why.FORCES_FORK: N_("It forces {opponent} to block, and leads to a fork at {fork}."),
    Why.STOPS_FORK: N_("It stops {opponent} from winning with a fork at {fork}."),
}

#: For the sentences that name the mover, those that say "you" instead.
ADDRESSED: dict[Why, str | Plural] = {
    Why.ALLOWS_FOUL_TRAP: N_(
        "{opponent} now wins by fours from {start}: in the end your only block, {foul}, is a foul."
    ),
}
