"""What can be wrong with a lesson's file."""

from core.errors import N_, ReasonCode, StonehallError


class LessonError(StonehallError):
    """A lesson cannot be read. Its text names the file, the task and the cause."""


class LessonPlace(ReasonCode):
    """Where a fault is. One goes inside another."""

    FILE = N_("The lesson {path} is left out: {reason}")
    TASK = N_("task {number}: {reason}")
    KEY = N_("at {key}: {reason}")


class LessonWord(ReasonCode):
    """What a name was meant to be: the `kind` for `choose_name`."""

    KEY = N_("a key here")
    THEME = N_("a theme of a lesson")
    SIDE = N_("a side")


class BadLesson(ReasonCode):
    UNREADABLE = N_("it cannot be read: {cause}.")
    SYNTAX = N_("line {line} does not parse: {detail}.")
    INVALID_VALUE = N_("Invalid value (a text needs straight quotes, after a plain space)")
    NOT_UTF_8 = N_("line {line} is not in UTF-8. Save the file in that encoding.")
    OTHER_KIND = N_("the name of a lesson ends in .toml, .sgf or .pgn.")
    TOO_MANY_FILES = N_("a folder can have {most} lessons at most.")
    MISSING = N_("{key} is missing.")
    TWICE = N_("{text} is given twice.")
    NOT_A_TEXT = N_("this should be a text in straight quotes.")
    NOT_A_TABLE = N_("this should be a table.")
    NOT_GAMES = N_('this should be a list of games, such as ["gomoku", "renju"].')
    EMPTY_TEXT = N_("the text is empty.")
    LONG_TEXT = N_("the text has more than {most} characters.")
    TASK_COUNT = N_("a lesson has from 1 to {most} tasks.")
    NOT_TASKS = N_("each task should be headed [[task]].")
    TOO_MANY_MOVES = N_("a task can have {most} moves at most.")
    OTHER_SIDE = N_("the board says that {side} is to move, and to_move does not.")
    SIDE_WITHOUT_BOARD = N_("to_move needs a board.")
    NOTHING_TO_CHOOSE = N_("the side to move has no move to choose.")
    NOT_A_POINT = N_("{text} is not a point of this board.")
    NOT_A_LINE = N_('this should be moves with spaces between them, such as "a1! b2".')
    NO_RIGHT_MOVE = N_("no first move is marked as right, with !.")
    NO_RIGHT_MOVE_AFTER = N_("no move after {line} is marked as right, with !.")
    UNJUDGED = N_("the last move of {line} needs a ! for right or a ? for wrong.")
    JUDGED_TWICE = N_("the last move of {line} is marked both as right and as wrong.")
    NOT_ASKED = N_("the last move of {line} is not asked of the pupil, so it takes no ! or ?.")
    SEVERAL_REPLIES = N_("{line} goes on in more than one way. Keep one.")
    NOTHING_ASKED_AFTER = N_("nothing is asked after {line}, so it takes no otherwise.")


class Doubt(ReasonCode):
    """Where the engine does not confirm a task."""

    NOT_RIGHT = N_("{line} is marked as right, but the engine finds {better} clearly better.")
    AS_GOOD = N_("{line} counts as wrong, but it is not clearly worse than {right}.")
    NO_REFUTATION = N_("{line} is no refutation: the pupil is not clearly worse off at its end.")
    IN_OPENING = N_("{line} is a step of an opening rule, which the engine cannot check.")
