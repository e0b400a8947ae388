"""Why a command cannot do what it was asked. `--json` gives these texts in English."""

from core.errors import N_, Nn_, ReasonCode


class BadUsage(ReasonCode):
    """What is wrong with a command's arguments, or with its standard streams."""

    OPTION = N_("{flag}: {reason}")
    COACH_NEEDS_THE_COMPUTER = N_("--coach is for a game of one person against the computer.")
    NOT_TOGETHER = N_("{first} and {second} cannot be given together.")
    SPRT_BOUNDS = N_("--sprt needs ELO0 to be less than ELO1, and both within {largest} of 0.")
    PLAY_READS_NO_POSITIONS = N_(
        "play needs standard input for its keys, so give the position itself."
    )
    TWO_READ_THE_INPUT = N_("only one of --position and --moves can read standard input.")
    POSITION_WITHOUT_GAME = N_(
        "--moves and --position need a game, as in: stonehall study reversi --moves f5"
    )
    HINT_WITHOUT_FILE = N_("that option is about a file, and none is named.")
    INPUT_CLOSED = N_("standard input is closed.")
    SSH_WITHOUT_TERMINAL = N_(
        "playing needs a terminal, so give ssh its -t:\n"
        "  ssh -t HOST {command}\n"
        "To play line by line, add --plain."
    )
    NO_TERMINAL = N_(
        "playing needs a terminal, and input or output here is not one. "
        "Over SSH, use 'ssh -t'. To play line by line, add --plain."
    )
    NO_PUZZLES = N_("{game} has no puzzles. It has lessons: see 'stonehall learn'.")
    TOO_FEW_GAMES = Nn_("{file} has only {count} game.", "{file} has only {count} games.")


class NoMove(ReasonCode):
    """Why `best` has no move to print."""

    GAME_WON = N_("the game is over, so there is no move. {side} wins: {cause}")
    GAME_DRAWN = N_("the game is over, so there is no move. Draw: {cause}")
    ENGINE_FAILED = N_("{name} failed to move: {reason}.")


class BadOpenings(ReasonCode):
    """What is wrong with a match's file of openings."""

    UNREADABLE = N_("cannot read {path}: {reason}.")
    EMPTY = N_("{path} holds no openings.")
    AT_LINE = N_("{path}, line {number}: {reason}")
    GAME_OVER = N_("the game is already over")
    OFF_BOARD = N_("a move lies off the board")
