"""What can be wrong with a file of games, and what a reader notes about one.

Each text is a clause without a full stop, since it follows a file's name or a game's number.
"""

from collections.abc import Iterable

from core.errors import N_, Reason, ReasonCode

_MOST_NAMES, _LONGEST_NAME = 8, 20


class BadFile(ReasonCode):
    """Why a file cannot be read any further."""

    NO_GAME = N_(
        "it holds no game. Stonehall reads a list of moves, a diagram, PGN, GGF, SGF, PSQ, REC, "
        "WTHOR, RIF, C5, JSON, and the files of RenLib and Yixin-Board"
    )
    PROSE = N_("it seems to be a document, and not a file of games; a game in it can be pasted")
    TOO_MANY_BAD_GAMES = N_("{limit:,} games in a row cannot be read")
    GAME_TOO_LONG = N_("a game or a line is longer than {megabytes} MB")
    NESTED_TOO_DEEP = N_("it is nested more than {limit:,} deep")
    UNKNOWN_ENCODING = N_("there is no encoding {name}")
    WRONG_ENCODING = N_("it is not in {encoding}: {detail}")
    DAMAGED_XML = N_("its XML is cut short or damaged ({detail})")
    XML_ENTITIES = N_("it declares XML entities, which are never expanded")
    RENLIB_VERSION = N_("it is a RenLib library of version {version}, and 3 is the newest known")
    WTHOR_NAMES = N_("it holds WTHOR's names, whose games are in a .wtb file")
    WTHOR_NOT_GAMES = N_("it is a WTHOR file of puzzles or for 10x10, not of games on 8x8")
    WTHOR_CUT_SHORT = N_("it is cut short after {found:,} of its {total:,} games")


class BadGame(ReasonCode):
    """Why one game of a file is left out."""

    WITH_NOTE = N_("{reason} ({note})")
    TOO_MANY_MOVES = N_("it has more than {limit:,} moves")
    CUT_SHORT = N_("it is cut short")
    DAMAGED = N_("it is cut short or damaged ({detail})")
    NOT_JSON = N_("it is cut short or damaged (not valid JSON)")
    NOT_A_RESULT = N_("{text} is not a result")
    NOT_A_POINT = N_("{text} is not a point")
    NOT_COORDINATES = N_("{text} is not x,y")
    NOT_ROW_AND_COLUMN = N_("{text} is not a row and a column")
    NOT_A_C5_MOVE = N_("{text} is not a move such as B(H,8)")
    WRONG_COUNT = N_("it says that it has {stated:,} moves, and has {found:,}")
    TOO_MANY_PARTS = N_("it has more than {limit:,} nodes and values")
    TOO_MANY_NODES = N_("it has more than {limit:,} nodes")
    COMMENT_TOO_LONG = N_("a comment has more than {limit:,} characters")
    DAMAGED_POSITION = N_(
        "line {line} looks like a position, but has other signs in or before its X, O and -"
    )
    LINE_TOO_LONG = N_("line {line:,} has more than {limit:,} characters")
    OPEN_COMMENT = N_("after move {number}, a comment begins with {{ and is never closed")
    OPEN_VARIATION = N_("after move {number}, a variation begins with ( and is never closed")
    MOVES_AFTER_RESULT = N_("after move {number} comes its result, and then {text}")
    UNREADABLE_ROW = N_("the row {text} has no move that can be read")
    BAD_TAG = N_('{text} is not a tag such as [Black "Ann"]')
    MISSING_MOVES = N_("moves are missing between number {previous} and number {number}")
    LATE_START = N_("its moves begin at number {number}, with no position to begin from")
    BAD_NUMBER = N_("number {number} does not fit after number {previous}, which has {moves}")

    OTHER_GAME = N_("Stonehall does not play {name}")
    OTHER_VARIANT = N_("Stonehall does not play its variant, {name}")
    OTHER_SGF_GAME = N_("Stonehall does not play the game that is GM {number}")
    ANTI_REVERSI = N_("Stonehall does not play anti-Reversi, in which fewer discs win")
    CHESS = N_("it is a game of chess")
    LIKE_CHESS = N_("it seems to be a game of chess; if it is not, --game says what it is")
    OTHER_GAME_TYPE = N_("Stonehall does not play the game whose GameType is {text}")
    GO = N_("GM[1] says that it is Go; if it is not, --game says what it is")
    REVERSI_SIZE = N_("Stonehall plays Reversi on 8x8, and this has size {size}")

    GGF_NO_BOARD = N_("BO is missing")
    GGF_BOARD_SIZE = N_("a board of size {size} is not 8x8")
    GGF_SQUARES = N_("its BO does not have 64 squares")
    NOT_A_POSITION = N_("a position is a board in X, O and -, and then X or O for who moves")
    POSITION_SIZE = N_("a position of {points} points and a side fits no board")
    NO_SIDE = N_("the board at line {line:,} needs a side to move, such as X or Black to move")
    ROW_LENGTH = N_("the row at line {line:,} has {found} points, and the board is {wanted} wide")
    ROWS_MISSING = N_("the board at line {line:,} lacks a row, or its rows are out of order")
    NUMBER_NOT_ONCE = N_("the board at line {line:,} must have number {number} exactly once")
    START_OFF_BOARD = N_("a stone of the start lies off the board")
    LATE_SETUP = N_("after move {number}, stones are added or removed by hand")
    SETUP_IN_VARIATION = N_("stones are added or removed by hand")
    OTHER_START = N_("it begins in another position than the main line")
    SETUP_TOO_LARGE = N_("it sets up more than {limit:,} stones")


class ParserMessage(ReasonCode):
    """What sgfmill, expat and Python's codecs say about a damaged file, word for word."""

    SGF_VALUE = N_("unexpected value")
    SGF_NODE = N_("unexpected node")
    SGF_EMPTY = N_("empty sequence")
    SGF_NO_VALUES = N_("property with no values")
    SGF_OUTSIDE = N_("property value outside a node")
    SGF_END = N_("unexpected end of SGF data")
    SGF_NONE = N_("no SGF data found")
    XML_SYNTAX = N_("syntax error")
    XML_NO_ELEMENT = N_("no element found")
    XML_BAD_TOKEN = N_("not well-formed (invalid token)")
    XML_OPEN_TOKEN = N_("unclosed token")
    XML_OPEN_CDATA = N_("unclosed CDATA section")
    XML_WRONG_TAG = N_("mismatched tag")
    XML_ATTRIBUTE_TWICE = N_("duplicate attribute")
    XML_JUNK = N_("junk after document element")
    XML_ENTITY = N_("undefined entity")
    XML_CHARACTER = N_("reference to invalid character number")
    XML_LATE_DECLARATION = N_("XML or text declaration not at start of entity")
    NO_BYTE_ORDER_MARK = N_("{encoding} stream does not start with BOM")


class Place(ReasonCode):
    """Where in a file a parser has stopped."""

    LINE_AND_COLUMN = N_("{problem}: line {line}, column {column}")


class RulesPhrase(ReasonCode):
    """A game with its options, as `Note.RULES_ASSUMED` names it. Each adds one to `rules`."""

    SIZE = N_("{rules}, size {value}")
    WIN = N_("{rules}, win {value}")
    FREESTYLE = N_("{rules}, rule freestyle")
    STANDARD = N_("{rules}, rule standard")
    OTHER = N_("{rules}, {option} {value}")


class Note(ReasonCode):
    """What was assumed or passed over in reading a game."""

    RULES_ASSUMED = N_("taken to be {rules}, since the file does not say")
    ENCODING_ASSUMED = N_("names taken to be in {encoding}")
    GAME_HINT_UNUSED = N_("the file says that it is {game}, so --game is not used")
    OPENING_IGNORED = N_("its moves lack the steps of its opening rule, so it is read as free")
    UNEQUAL_CLOCKS = N_("its clocks differ (Black {black}, White {white}), so it is read with none")
    VARIATIONS_IGNORED = N_("of its variations, only the main line is read")
    REMARKS_IGNORED = N_("its title, comments and marks are left out")
    TIMES_IGNORED = N_("a study does not keep its clock, or the time of each move")
    PROPERTIES_IGNORED = N_("it has tags or properties that are not kept: {names}")
    BRANCH_LOST = N_("a variation after {moves} is left out: {reason}")
    FIRST_BRANCH_LOST = N_("a variation at the start is left out: {reason}")
    MAIN_LINE_CUT = N_("the rest of its main line is left out: {reason}")
    BRANCHES_LOST = N_("in all, {branches:,} variations with {moves:,} moves are left out")
    REST_DAMAGED = N_("it is cut short or damaged, so its last variations may be missing")
    NUMBERING_IGNORED = N_("the move from which its stones are numbered is not kept")
    PLAY_AFTER_FOUL = N_("play goes on after a foul, so a foul loses only if it is claimed")
    MARKS_OFF_BOARD = N_("marks and labels that are on no point of the board are left out")
    LABEL_CUT = N_("labels are cut at {limit} characters")
    TITLE_CUT = N_("its title is cut at {limit} characters")
    CONTROL_CHARACTERS = N_("control characters in its text are replaced by question marks")
    TEXT_ASSUMED = N_("its text is taken to be in {encoding}")
    TEXT_UNREADABLE = N_("some text is unreadable in {encoding}")
    WRONG_DECLARATION = N_(
        "some text is unreadable in UTF-8, which the file declares, "
        "and is taken to be in {encoding}"
    )
    DATE_AMBIGUOUS = N_("its day and month could be exchanged, so only the year is kept")
    DATE_UNREADABLE = N_("its date is not understood, and is left out")
    TWO_RESULTS = N_("its moves end in another result than its Result tag, which counts")
    SIDE_ASSUMED = N_("{side} is taken to be to move, by the number of stones")
    WORDS_SKIPPED = N_("words before or after its moves are taken for names or remarks")
    LINES_JOINED = N_("lines with no point in common are taken for one game")
    WTHOR_NAMES_MISSING = N_("names are missing, since WTHOR.JOU or WTHOR.TRN is absent or too old")
    #: These two add the command line's flags to another note. A screen shows only `note`.
    WITH_FLAG = N_("{note}; {flag} can settle it")
    WITH_FLAGS = N_("{note}; {flags} and {last_flag} can settle it")


def note_on_ignored(names: Iterable[str]) -> Reason:
    """Return the note on properties that are not kept, which names the first few."""
    listed = [name[:_LONGEST_NAME] for name in sorted(names)]
    if len(listed) > _MOST_NAMES:
        listed[_MOST_NAMES:] = ["..."]
    return Note.PROPERTIES_IGNORED(names=", ".join(listed))


class Mismatch(ReasonCode):
    """How the result that a file states differs from the one that its moves give."""

    UNFINISHED = N_("the file says {stated}, but the moves stop before the end: {why}")
    OTHER_RESULT = N_("the file says {stated}, but the moves give {actual}: {why}")


class MismatchCause(ReasonCode):
    """The likeliest explanation of a `Mismatch`."""

    KOMI = N_("its result includes a komi")
    REFEREE = N_("its referee says {ruling}")
    BLOCK_IS_FOUL = N_("Black's only block is a foul")
    STOPPED_EARLY = N_("a resignation, a loss on time, an agreement or an incomplete record")
    DECIDED_OFF_BOARD = N_("it was decided by resignation, time or agreement")
    EDAX = N_("Edax can write the result from the wrong side")
    UNKNOWN = N_("a loss on time, a referee's ruling or a slip in the record")


class ResultPhrase(ReasonCode):
    """A result, as a `Mismatch` names it."""

    DRAW = N_("a draw")
    WIN = N_("a win for {winner}")
    WIN_BY = N_("a win for {winner} by {margin}")


class FormatKind(ReasonCode):
    """What a name was meant to be: the `kind` for `choose_name`."""

    TO_WRITE = N_("a format to write")


class Unwritable(ReasonCode):
    """Why a format cannot hold a game at all."""

    OTHER_GAME = N_("{format} cannot hold {game}")
    PSQ_PASS = N_("PSQ cannot hold a pass")
    PSQ_START = N_("PSQ cannot hold its start, which no moves in turn lead to")
    RENLIB_BOARD = N_("RenLib holds only Renju and Gomoku on 15x15")
    RENLIB_START = N_("RenLib cannot hold its start, which no moves in turn lead to")
    ENCODING = N_("{encoding} cannot hold {text}")
