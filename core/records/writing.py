"""The formats that games are written in, and what each cannot hold."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum

from core.game.game import Ending
from core.records import ggf, json_lines, pgn, psq, sgf, transcript
from core.records.infer_rules import UNLESS_NAMED
from core.records.record import Record
from core.records.stones import has_usual_start
from core.rules.actions import Action, UnreadableText, Verb
from core.rules.games import GAMES
from core.rules.names import choose_name, fold


class Part(Enum):
    """Of a record, beyond its stones and passes."""

    NAMES = "the players' names"
    BRACKETS = "square brackets in a name"
    OCCASION = "the date and the event"
    ENDING = "a resignation, a loss on time or an agreed draw"
    LEAVING = "that a player left"
    NO_MARGIN = "a win by an unknown margin, and has 64 for it"
    RESULT = "a result that is not on the board"
    RULES = "the game and its rules"
    OPENING = "the opening rule, or the rule for fouls"
    START = "a start position, other than as moves"
    DECISIONS = "a swap, an offer or another decision"
    CLOCK = "the clock"
    TIMES = "the time of each move"


@dataclass(frozen=True)
class Format:
    name: str
    suffix: str
    writer: Callable[[Record], str]
    #: Who reads it. A menu has room for about forty characters.
    about: str
    lacks: frozenset[Part] = frozenset()
    games: tuple[str, ...] = tuple(GAMES)

    def write(self, record: Record) -> str:
        """Raises `UnreadableText` for a game that it cannot hold at all."""
        if record.game.rules.name not in self.games:
            raise UnreadableText(f"{self.title} cannot hold {record.game.rules.title}")
        return self.writer(record)

    @property
    def title(self) -> str:
        return "a transcript" if self.name == "transcript" else self.name.upper()

    def lost_parts(self, record: Record) -> list[Part]:
        return [it for it in _parts_of(record) if it in self.lacks] if self.lacks else []

    def losses(self, record: Record) -> list[str]:
        return [f"{self.title} cannot hold {part.value}" for part in self.lost_parts(record)]


_IN_PSQ = {Part.NO_MARGIN, Part.NAMES, Part.BRACKETS, Part.RESULT, Part.RULES, Part.TIMES}
FORMATS = {
    it.name: it
    for it in (
        Format("pgn", ".pgn", pgn.write, "Holds everything; read by Reversi sites"),
        Format(
            "sgf",
            ".sgf",
            sgf.write,
            "Read by most Renju and Gomoku programs",
            frozenset({Part.DECISIONS, Part.TIMES}),
        ),
        Format(
            "ggf",
            ".ggf",
            ggf.write,
            "For NBoard, Edax and Ntest",
            frozenset({Part.BRACKETS, Part.LEAVING, Part.NO_MARGIN}),
            ("reversi",),
        ),
        Format(
            "psq",
            ".psq",
            psq.write,
            "For Piskvork and Gomocup",
            frozenset(Part) - _IN_PSQ,
            ("gomoku", "renju"),
        ),
        Format(
            "transcript",
            ".txt",
            transcript.write,
            "Only the moves",
            frozenset(Part) - {Part.START, Part.BRACKETS, Part.NO_MARGIN},
        ),
        Format("json", ".json", json_lines.write, "For your own scripts"),
    )
}


def format_named(name: str) -> Format:
    aliases = dict.fromkeys(("txt", "text", "moves"), "transcript")
    return FORMATS[aliases.get(fold(name)) or choose_name(name, FORMATS, "a format to write")]


def _parts_of(record: Record) -> Iterator[Part]:
    game, details, result = record.game, record.details, record.result
    deeds, chosen = [entry.action for entry in game.history], game.rules.chosen
    usual = (Verb.PLACE, Verb.PASS)
    has = {
        Part.NAMES: details.black or details.white,
        Part.BRACKETS: set("[]") & set(details.black + details.white + details.event),
        Part.OCCASION: details.event or details.date,
        Part.ENDING: deeds and isinstance(deeds[-1], Ending),
        Part.LEAVING: deeds[-1:] == [Ending.LEFT],
        Part.RESULT: result and not game.outcome,
        Part.NO_MARGIN: result and result.winner and result.margin is None and not result.ending,
        Part.RULES: chosen,
        Part.OPENING: any(chosen.get(name, it) != it for name, it in UNLESS_NAMED.items()),
        Part.START: not has_usual_start(game),
        Part.DECISIONS: any(isinstance(it, Action) and it.verb not in usual for it in deeds),
        Part.CLOCK: game.setup.clock,
        Part.TIMES: any(entry.seconds for entry in game.history),
    }
    return (part for part, present in has.items() if present)
