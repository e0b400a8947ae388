"""Reading all the nodes of an SGF game: its variations, comments, judgements and marks.

sgfmill reads only the main line, and names any damage. On a whole library it is four times slower.
"""

import re
from functools import lru_cache

from core.game.tree import Judgement, Shape
from core.records.draft import Draft
from core.records.limits import most_marks
from core.records.reasons import BadGame, note_on_ignored
from core.records.sgf_values import (
    COLOURS,
    DECISION,
    JUDGEMENTS,
    PLAYERS,
    SETUP,
    SHAPES,
    action_of,
    points_in,
)
from core.records.steps import Bracket, Cut, DraftMove, Remark, Step, Turn
from core.rules.actions import UnreadableText
from core.rules.grid import Point

_Node = dict[str, list[str]]
_COMMENTS = ("N", "GC", "C")  # A node's name, and the comments on the game and on the node.
#: The properties that a plain game has, and those that only say how to show one.
_OF_A_GAME = {*COLOURS, *SETUP, "PL", "FF", "GM", "CA", "SZ", "RU", "AP", "ST", "PM", "FG"}
_OF_A_GAME |= {"PB", "PW", "EV", "DT", "TM", "OT", "RE"}
#: What a plain game may also have, and is passed over: ranks, the place, the time left and so on.
_GAME_INFO = {"AN", "BR", "WR", "BT", "WT", "CP", "ON", "PC", "RO", "SO", "US", "KM", "HA"}
_GAME_INFO |= {"BL", "WL", "OB", "OW"}
_KEPT = {*_OF_A_GAME, *_COMMENTS, *SHAPES, "LB", "GN", DECISION, "TE", "BM", "IT", "DO"}
_IN_VALUE = r"(?>[^\]\\]++|\\.)*+"
_VALUE = re.compile(rf"\[({_IN_VALUE})\]", re.DOTALL)
_ALL_VALUES = rf"(?>\[{_IN_VALUE}\]\s*+)++"
_PROPERTY = re.compile(rf"([A-Za-z]++)\s*+({_ALL_VALUES})", re.DOTALL | re.ASCII)
#: A node, a bracket, or any other character, which is damage.
_TOKEN = re.compile(
    rf"(;\s*+(?>[A-Za-z]{{1,64}}+\s*+{_ALL_VALUES})*+|\S)\s*+", re.DOTALL | re.ASCII
)
#: The first characters of a game's tokens.
_WELL_FORMED = re.compile(r"(?>\(;++\)*+)++")
_MOVE_ALONE = re.compile(r";[BW]\[[a-z]{0,2}\]\s*")
_ESCAPE = re.compile(r"\\\n|\\(.)", re.DOTALL)


def is_plain(names: set[str]) -> bool:
    """Return whether a line with these properties has nothing that only a tree can hold."""
    return names <= _OF_A_GAME | _GAME_INFO


def tokens_of(text: str) -> list[str]:
    """Return a game's nodes and brackets."""
    return _TOKEN.findall(text)


def main_line_of(tokens: list[str]) -> tuple[str, bool] | None:
    """Return the main line as a game, and whether there is more. None if the game is damaged."""
    shape = "".join([token[0] for token in tokens])
    if not _WELL_FORMED.fullmatch(shape) or shape.count("(") != shape.count(")"):
        return None
    nodes = (token for token in tokens[: shape.index(")")] if token != "(")
    return f"({''.join(nodes)})", ")(" in shape


def read_steps(text: str, tokens: list[str] | None, draft: Draft) -> list[Step]:
    """Return the steps of a whole game. What a tree cannot hold is added to the draft's notes."""
    tokens = tokens or tokens_of(text)
    reader = _Reader(draft.options["size"])
    reader.read(
        tokens[1:-1] if draft.has_variations else [token for token in tokens if token[0] == ";"]
    )
    if reader.unknown:
        draft.notes.append(note_on_ignored(reader.unknown))
    return reader.steps


class _Reader:
    def __init__(self, size: str) -> None:
        self.steps: list[Step] = []
        self.unknown: set[str] = set()
        self._size, self._marks = size, 0
        #: The start is made by the main line's nodes up to its first move.
        self._is_in_start = True

    def read(self, tokens: list[str]) -> None:
        steps, opening, closing = self.steps, Bracket.AFTER, Bracket.CLOSE
        moves: dict[str, Step] = {}  # Most nodes are a move alone, and one that has come before.
        # A variation that begins no deeper than a part of the start lacks that part.
        depth = depth_of_setup = 0
        for token in tokens:
            if token in moves:
                steps.append(moves[token])
            elif token == "(":
                steps.append(opening)
                depth += 1
                if depth <= depth_of_setup:
                    steps.append(Cut(BadGame.OTHER_START()))
            elif token == ")":
                steps.append(closing)
                depth -= 1
                self._is_in_start = False
            else:
                node = _properties_of(token)
                if self._is_in_start and not node.keys().isdisjoint(SETUP):
                    depth_of_setup = depth
                self._read_node(node, self._is_in_start)
                self._is_in_start = self._is_in_start and not _has_move(node)
                if _MOVE_ALONE.fullmatch(token):
                    moves[token] = steps[-1]

    def _read_node(self, node: _Node, is_start: bool) -> None:
        if not is_start and any(value for name in SETUP for value in node.get(name, ())):
            self.steps.append(Cut(BadGame.SETUP_IN_VARIATION()))
        player = PLAYERS.get(_text(node.get("PL", [""])[0]).strip().upper())
        if player and not (is_start or _has_move(node)):
            self.steps.append(Turn(player))
        self._read_moves(node)
        self.unknown.update(name for name in node.keys() - _KEPT if any(node[name]))
        comments = [_text(value) for name in _COMMENTS for value in node.get(name, ())]
        comment = "\n".join(filter(None, comments))
        remark = Remark(comment, _judgement(node), self._shapes(node), _labels(node))
        if any(remark):
            self.steps.append(remark)

    def _read_moves(self, node: _Node) -> None:
        for name, values in node.items():
            if name in COLOURS or name == DECISION:
                for value in values:
                    self.steps.append(_move(name, value, self._size))

    def _shapes(self, node: _Node) -> list[tuple[Point | str, Shape]]:
        marks: list[tuple[Point | str, Shape]] = []
        for name, values in node.items():
            for value in filter(None, values) if name in SHAPES else ():
                points = _points(value)
                self._marks += len(points)  # A rectangle is hundreds of marks in a few bytes.
                if self._marks > most_marks():
                    raise UnreadableText(BadGame.TOO_MANY_PARTS(limit=most_marks()))
                marks += [(point, SHAPES[name]) for point in points]
        return marks


def _properties_of(token: str) -> _Node:
    """Return a node's values by name. Old files have names such as `AddBlack` for `AB`."""
    node: _Node = {}
    for name, values in _PROPERTY.findall(token):
        capitals = name if name.isupper() else "".join(filter(str.isupper, name))
        node.setdefault(capitals, []).extend(_VALUE.findall(values))
    return node


def _has_move(node: _Node) -> bool:
    return "B" in node or "W" in node or DECISION in node


@lru_cache(maxsize=2048)
def _move(name: str, value: str, size: str) -> DraftMove:
    if name == DECISION:
        return DraftMove(_text(value))
    return DraftMove(action_of(_text(value), size), COLOURS[name])


def _judgement(node: _Node) -> Judgement | None:
    for name, values in node.items():
        if name in ("IT", "DO"):
            return JUDGEMENTS[name, ""]
        if name in ("TE", "BM"):  # A referee writes its ruling in TE.
            judgement = JUDGEMENTS.get((name, _text(values[0]).strip() or "1"))
            if judgement:
                return judgement
    return None


def _labels(node: _Node) -> list[tuple[Point | str, str]]:
    parts = (value.partition(":") for value in node.get("LB", ()) if value)
    return [(_points(point)[0], _text(text)) for point, _colon, text in parts]


@lru_cache(maxsize=2048)
def _points(value: str) -> tuple[Point | str, ...]:
    """Return a value's points. What is none stays a word, which the board may yet know."""
    try:
        return tuple(points_in(_text(value)))
    except UnreadableText:
        return (_text(value).strip().lower(),)


def _text(value: str) -> str:
    """Return a value without its escapes. Unlike sgfmill's, it keeps its tabs.

    A backspace ends the title in a comment that has come from RenLib.
    """
    text = _ESCAPE.sub(r"\1", value) if "\\" in value else value
    return text.removeprefix("\b").replace("\b", "\n")
