"""The formats that games are written in, and what each cannot hold."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from core.game.game import Ending
from core.records import ggf, json_lines, pgn, psq, sgf, transcript
from core.records.infer_rules import UNLESS_NAMED
from core.records.reasons import Unwritable
from core.records.record import Record
from core.records.stones import has_usual_start
from core.rules.actions import Action, UnreadableText, Verb
from core.rules.games import GAMES


class Part(Enum):
    """What a record may have beyond its stones and passes."""

    VARIATIONS = auto()
    COMMENTS = auto()
    JUDGEMENTS = auto()
    MARKS = auto()
    OTHER_MARKS = auto()  # Than RenLib's one.
    LABELS = auto()
    UNICODE = auto()  # Comments or labels outside ASCII, in a format that names no encoding.
    TITLE = auto()
    NAMES = auto()
    BRACKETS = auto()  # Square ones, in a name.
    OCCASION = auto()  # The date and the event.
    ENDING = auto()  # A resignation, a loss on time or an agreed draw.
    LEAVING = auto()  # That a player left.
    NO_MARGIN = auto()  # That the margin of a win is unknown.
    RESULT = auto()  # One that is not on the board.
    RULES = auto()
    OPENING = auto()
    START = auto()
    DECISIONS = auto()  # Swaps, offers and the like.
    GIVEN = auto()  # Which of the first moves no player chose.
    CLOCK = auto()
    TIMES = auto()
    COACHED = auto()  # That it was played with a coach.


@dataclass(frozen=True)
class Format:
    """A format that games are written in."""

    name: str
    suffix: str
    writer: Callable[[Record], str]
    lacks: frozenset[Part] = frozenset()
    games: tuple[str, ...] = tuple(GAMES)

    def write(self, record: Record) -> str:
        """Return a record's text. Raises `UnreadableText` for a game that it cannot hold."""
        if record.game.rules.name not in self.games:
            game = record.game.rules.title
            raise UnreadableText(Unwritable.OTHER_GAME(format=self.name.upper(), game=game))
        return self.writer(record)

    def lost_parts(self, record: Record) -> list[Part]:
        """Return the parts of a record that this format cannot hold."""
        if not self.lacks:
            return []
        return [part for part in parts_of(record) if part in self.lacks]


_IN_PSQ = {Part.NO_MARGIN, Part.NAMES, Part.BRACKETS, Part.RESULT, Part.RULES, Part.TIMES}
_IN_TRANSCRIPT = {Part.START, Part.BRACKETS, Part.NO_MARGIN}
_NOT_IN_SGF = frozenset({Part.DECISIONS, Part.TIMES, Part.GIVEN, Part.COACHED})
_NOT_IN_GGF = frozenset({Part.BRACKETS, Part.LEAVING, Part.NO_MARGIN, Part.GIVEN, Part.COACHED})
FORMATS = {
    file_format.name: file_format
    for file_format in (
        Format("pgn", ".pgn", pgn.write),
        Format("sgf", ".sgf", sgf.write, lacks=_NOT_IN_SGF),
        Format("ggf", ".ggf", ggf.write, lacks=_NOT_IN_GGF, games=("reversi",)),
        Format(
            "psq", ".psq", psq.write, lacks=frozenset(Part) - _IN_PSQ, games=("gomoku", "renju")
        ),
        Format("transcript", ".txt", transcript.write, lacks=frozenset(Part) - _IN_TRANSCRIPT),
        Format("json", ".json", json_lines.write),
    )
}


def parts_of(record: Record) -> Iterator[Part]:
    """Yield the parts that a record has."""
    game, details, result = record.game, record.details, record.result
    actions, chosen = [entry.action for entry in game.history], game.rules.chosen
    verbs = {action.verb for action in actions if isinstance(action, Action)}
    has = {
        Part.NAMES: details.black or details.white,
        Part.BRACKETS: set("[]") & set(details.black + details.white + details.event),
        Part.OCCASION: details.event or details.date,
        Part.ENDING: actions and isinstance(actions[-1], Ending),
        Part.LEAVING: actions[-1:] == [Ending.LEFT],
        Part.RESULT: result and not game.outcome,
        Part.NO_MARGIN: result and result.winner and result.margin is None and not result.ending,
        Part.RULES: chosen,
        Part.OPENING: any(chosen.get(name, usual) != usual for name, usual in UNLESS_NAMED.items()),
        Part.START: not has_usual_start(game),
        Part.DECISIONS: verbs - {Verb.PLACE, Verb.PASS},
        Part.GIVEN: game.setup.given_entries,
        Part.CLOCK: game.setup.clock,
        Part.TIMES: any(entry.seconds for entry in game.history),
        Part.COACHED: game.setup.coached,
    }
    return (part for part, present in has.items() if present)
