"""The Renju International Federation's database, which is XML."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from xml.parsers import expat

from core.errors import recognised
from core.records.draft import Draft, Drafts
from core.records.limits import MOST_MOVES, UnreadableFile, check_length, check_nesting
from core.records.opening_steps import with_opening_steps
from core.records.reasons import BadFile, ParserMessage, Place
from core.records.record import Result
from core.records.steps import DraftMove
from core.rules.games import rules_for
from core.rules.grid import Grid
from core.rules.notation import split_words
from core.rules.position import Colour
from core.rules.rules import Rules

START = re.compile(r"<\?xml|<!doctype|<database|<games\b", re.I)
_WINNERS = {"1": Colour.BLACK, "0": Colour.WHITE, "0.5": None}
_GOMOKU_CATEGORY = "2"
_GRID = Grid(15, 15)
_Element = dict[str, str]


def drafts(pieces: Iterable[str]) -> Drafts:
    database, parser = _Database(), expat.ParserCreate("utf-8")
    parser.StartElementHandler, parser.EndElementHandler = (
        database.start_element,
        database.end_element,
    )
    parser.CharacterDataHandler, parser.EntityDeclHandler = database.add_text, _refuse_entity
    bytes_fed = 0
    try:
        for piece in _from_first_tag(pieces):
            content = piece.encode(errors="replace")
            bytes_fed += len(content)
            parser.Parse(content)
            yield from database.pop_drafts()
            check_length(bytes_fed - parser.CurrentByteIndex)
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        yield from database.pop_drafts()
        problem = recognised(expat.ErrorString(error.code), ParserMessage)
        detail = Place.LINE_AND_COLUMN(problem=problem, line=error.lineno, column=error.offset)
        raise UnreadableFile(BadFile.DAMAGED_XML(detail=detail)) from None
    yield from database.pop_drafts()


def _from_first_tag(pieces: Iterable[str]) -> Iterator[str]:
    """Yield the XML without what precedes it, and without its declaration of an encoding."""
    rest = iter(pieces)
    for piece in rest:
        if start := START.search(piece):
            yield re.sub(r"^<\?xml[^>]*>", "", piece[start.start() :], flags=re.I)
            yield from rest


def _refuse_entity(*_: object) -> None:
    raise UnreadableFile(BadFile.XML_ENTITIES())


class _Database:
    """Collects the XML's games, and the players, tournaments and rules that they name by id."""

    def __init__(self) -> None:
        self._listed: dict[tuple[str, str], _Element] = {}
        self._open_tags: list[str] = []
        self._game: _Element = {}
        self._moves = ""
        self._games: list[tuple[_Element, str]] = []

    def start_element(self, name: str, attributes: _Element) -> None:
        name = name.lower()
        self._open_tags.append(name)
        check_nesting(len(self._open_tags))
        element = {key.lower(): value for key, value in attributes.items()}
        if name == "game":
            self._game, self._moves = element, ""
        elif name in ("player", "tournament", "rule"):
            self._listed[name, element.get("id", "")] = element

    def add_text(self, text: str) -> None:
        if self._open_tags[-2:] == ["game", "move"] and len(self._moves) < 16 * MOST_MOVES:
            self._moves += text

    def end_element(self, name: str) -> None:
        if self._open_tags.pop() == "game":
            self._games.append((self._game, self._moves))

    def pop_drafts(self) -> Drafts:
        done, self._games = self._games, []
        for game, moves in done:
            yield partial(_parse, self._with_names(game), moves)

    def _with_names(self, game: _Element) -> _Element:
        """Return a game's attributes with names in place of ids, and with its tournament's date."""

        def listed(kind: str, key: str, *fields: str) -> str:
            element = self._listed.get((kind, game.get(key, "?")), {})
            return " ".join(element.get(name, "") for name in fields).strip()

        start, year = (listed("tournament", "tournament", name) for name in ("start", "year"))
        game = game | {"rule": game.get("rule") or listed("tournament", "tournament", "rule")}
        return game | {
            "black": listed("player", "black", "name", "surname"),
            "white": listed("player", "white", "name", "surname"),
            "tournament": listed("tournament", "tournament", "name"),
            "date": start or year,
            "rule": listed("rule", "rule", "name"),
            "category": listed("rule", "rule", "category"),
        }


def _parse(game: _Element, moves: str) -> Draft:
    rule, result = game["rule"], game.get("bresult", "")
    stones = split_words(_GRID, moves)
    draft = Draft(
        [DraftMove(word) for word in stones],
        ("renju",),
        is_guessed=not rule,
        options={"size": "15"},
        stated=Result(_WINNERS[result]) if result in _WINNERS else None,
    )
    draft.take_details(game["black"], game["white"], game["tournament"], game["date"])
    draft.take_rules(rule)
    if game["category"] == _GOMOKU_CATEGORY:  # A rule's name, such as Swap2, need not say so.
        draft.games, draft.is_guessed = ("gomoku",), False
    if draft.games == ("gomoku",):
        draft.options.setdefault("rule", "standard")
    elif "opening" in draft.options and game.get("swap"):
        swaps = [sign in "rR" for sign in game["swap"] if not sign.isspace()]
        offers = [word for word in split_words(_GRID, game.get("alt", "")) if _GRID.find(word)]
        rules = _renju_with(draft.options["opening"])
        draft.moves_with_steps = with_opening_steps(rules, stones, swaps, offers)
    return draft


@lru_cache
def _renju_with(opening: str) -> Rules:
    return rules_for("renju", {"opening": opening})
