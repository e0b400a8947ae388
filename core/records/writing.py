"""The formats that games are written in, and what each cannot hold."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from core.game.game import Ending
from core.records import ggf, json_lines, pgn, psq, sgf, transcript
from core.records.infer_rules import UNLESS_NAMED
from core.records.reasons import (
    Unwritable,
)
from core.records.record import Record
from core.records.stones import has_usual_start
from core.rules.actions import Action, UnreadableText, Verb
from core.rules.games import GAMES
from core.rules.names import choose_name, fold


class Part(Enum):
    """Of a record, beyond its stones and passes."""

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
    CLOCK = auto()
    TIMES = auto()


@dataclass(frozen=True)
class Format:
    name: str
    suffix: str
    writer: Callable[[Record], str]
    lacks: frozenset[Part] = frozenset()
    games: tuple[str, ...] = tuple(GAMES)

    def write(self, record: Record) -> str:
        """Raises `UnreadableText` for a game that it cannot hold at all."""
        if record.game.rules.name not in self.games:
            game = record.game.rules.title
            raise UnreadableText(Unwritable.OTHER_GAME(format=self.name.upper(), game=game))
        return self.writer(record)

    def lost_parts(self, record: Record) -> list[Part]:
        return [it for it in _parts_of(record) if it in self.lacks] if self.lacks else []


_IN_PSQ = {Part.NO_MARGIN, Part.NAMES, Part.BRACKETS, Part.RESULT, Part.RULES, Part.TIMES}
FORMATS = {
    it.name: it
    for it in (
        Format("pgn", ".pgn", pgn.write),
        Format(
            "sgf",
            ".sgf",
            sgf.write,
            frozenset({Part.DECISIONS, Part.TIMES}),
        ),
        Format(
            "ggf",
            ".ggf",
            ggf.write,
            frozenset({Part.BRACKETS, Part.LEAVING, Part.NO_MARGIN}),
            ("reversi",),
        ),
        Format(
            "psq",
            ".psq",
            psq.write,
            frozenset(Part) - _IN_PSQ,
            ("gomoku", "renju"),
        ),
        Format(
            "transcript",
            ".txt",
            transcript.write,
            frozenset(Part) - {Part.START, Part.BRACKETS, Part.NO_MARGIN},
        ),
        Format("json", ".json", json_lines.write),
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
