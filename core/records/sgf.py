"""The Smart Game Format: `GM[2]` for Reversi, and `GM[4]` or `GM[5]` for the row games."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from sgfmill import sgf_grammar

from core.errors import quoted, recognised
from core.game.game import Ending, Game
from core.game.tree import MOST_NODES
from core.records import sgf_steps
from core.records.caption import split_result
from core.records.draft import Draft, Drafts, clock_of, rules_in_words
from core.records.limits import MOST_SGF_PARTS
from core.records.reasons import BadGame, MismatchCause, ParserMessage
from core.records.record import Record, Result
from core.records.sgf_values import (
    COLOURS,
    DECISION,
    PLAYERS,
    SETUP,
    action_of,
    letters_of,
    points_in,
)
from core.records.split_games import split_games
from core.records.steps import DraftMove
from core.records.stones import has_usual_start, points_of, stones_of
from core.rules.actions import PASS, UnreadableText
from core.rules.games import GAMES
from core.rules.grid import Point
from core.rules.position import Colour

_Node = dict[str, list[str]]
_ENDINGS = {"R": Ending.RESIGN, "T": Ending.TIME_OUT, "F": Ending.LEFT}
_ENDING_LETTERS = {ending: letter for letter, ending in _ENDINGS.items()}
#: c-gomoku-cli writes Gomocup's number for the rule.
_NUMBERED_RULES = {"0": "freestyle", "1": "standard", "4": "renju"}
_VALUE = re.compile(r"\[(?>[^\]\\]++|\\.)*+\]?", re.DOTALL)
_LOWER_CASE_NAME = re.compile(rf"({_VALUE.pattern})|\b[a-z]{{1,2}}\b", re.DOTALL)
_MAY_HAVE_LOWER_CASE = re.compile(r"[;\]]\s*+[a-z]")
_REMARK = re.compile(r"[;\]]\s*+(?:(?:G?[CN]|LB|CR|MA|SQ|TR)\[(?!\])|(?:TE|BM|IT|DO)\[[12]?\])")
MOVES_PER_LINE = 12
_MOST_SET_UP = 2_000  # Points. That is five times the largest board.


def drafts(pieces: Iterable[str]) -> Drafts:
    return (partial(_parse, text) for text in split_games(pieces, escapes=True))


def _parse(text: str) -> Draft:
    _check_size(text)
    if _MAY_HAVE_LOWER_CASE.search(text):
        text = _LOWER_CASE_NAME.sub(lambda match: match[1] or match[0].upper(), text)
    tokens = sgf_steps.tokens_of(text) if text.count("(") > 1 else None
    main_line, has_variations = (tokens and sgf_steps.main_line_of(tokens)) or (text, False)
    try:
        tree = sgf_grammar.parse_sgf_game(main_line.encode(errors="replace"))
    except ValueError as error:
        raise UnreadableText(
            BadGame.DAMAGED(detail=recognised(str(error), ParserMessage))
        ) from None
    nodes: list[_Node] = [
        {
            name: [sgf_grammar.simpletext_value(value).decode() for value in values]
            for name, values in node.items()
        }
        for node in sgf_grammar.main_sequence_iter(tree)
        if node
    ]
    tags = {name: values[0].strip() for node in reversed(nodes) for name, values in node.items()}
    draft = _empty_draft(tags)
    draft.take_details(*(tags.get(name, "") for name in ("PB", "PW", "EV", "DT")))
    draft.clock = clock_of(tags.get("TM", ""), tags.get("OT", "").partition(" fischer")[0])
    draft.stated = _result(tags.get("RE", "").upper(), has_margins=draft.games == ("reversi",))
    draft.made_by = tags.get("AP", "")
    draft.title = tags.get("GN", "")
    if tags.get("TE", "") not in ("", "1", "2"):  # Those judge a move.
        draft.allowance = MismatchCause.REFEREE(ruling=quoted(tags["TE"], 60))
    _take_nodes(draft, nodes)
    if draft.to_move is Colour.WHITE and draft.games != ("reversi",):
        draft.stones = draft.stones or {}
    draft.has_variations = has_variations
    if draft.has_variations or not sgf_steps.is_plain(set(tags)):
        draft.read_steps = partial(sgf_steps.read_steps, text, tokens)
        draft.has_remarks = bool(_REMARK.search(text))
    return draft


def _check_size(text: str) -> None:
    """Raise `UnreadableText` for a game that is too large, without parsing it."""
    if text.count(";") > MOST_NODES and _VALUE.sub("", text).count(";") > MOST_NODES + 1:
        raise UnreadableText(BadGame.TOO_MANY_NODES(limit=MOST_NODES))
    if text.count(";") + text.count("[") + text.count("(") > MOST_SGF_PARTS:
        raise UnreadableText(BadGame.TOO_MANY_PARTS(limit=MOST_SGF_PARTS))


def _empty_draft(tags: dict[str, str]) -> Draft:
    """Return a draft without moves, of the game and the size that the tags give."""
    kind, size = tags.get("GM", "1"), tags.get("SZ", "").replace(":", "x")
    draft = Draft(games=("gomoku", "renju"), is_guessed=True, options={"size": size or "15"})
    if kind == "2" or ("GM" not in tags and size == "8"):
        return Draft(options={"size": size or "8"})
    if kind == "1":  # It means Go, but Renju programs write it too.
        draft.games = ("renju", "gomoku")
        draft.options["size"] = size or "19"
        draft.other_game = None if size == "15" else BadGame.GO()
    elif kind == "5" and size in ("", "15"):  # It means Nine Men's Morris, but ZJRenju writes it.
        draft.games, draft.is_guessed = ("renju",), False
    elif kind != "4":
        raise UnreadableText(BadGame.OTHER_SGF_GAME(number=quoted(kind)))
    rule = tags.get("RU", "")
    draft.take_rules(_NUMBERED_RULES.get(rule, rule))
    return draft


def _take_nodes(draft: Draft, nodes: list[_Node]) -> None:
    """Give a draft the start, the side to move and the moves of the main line."""
    first_player, points_set_up = None, 0
    for node in nodes:
        for point, colour in _setup_in(node):
            if draft.moves:
                draft.cut_by = draft.cut_by or BadGame.LATE_SETUP(number=_last_move_number(draft))
                break
            points_set_up += 1
            if points_set_up > _MOST_SET_UP:
                raise UnreadableText(BadGame.SETUP_TOO_LARGE(limit=_MOST_SET_UP))
            _set_up(draft, point, colour)
        has_move = "B" in node or "W" in node  # It says all that there is to say of the turn.
        player = None if has_move else PLAYERS.get(node.get("PL", [""])[0].strip().upper())
        if not draft.moves:
            first_player = player or first_player
        elif player and player is draft.moves[-1].colour:
            draft.moves.append(DraftMove(PASS, player.opponent))  # It moves twice in a row.
        size = draft.options["size"]
        draft.moves += [
            DraftMove(action_of(value, size), COLOURS[name])
            if name in COLOURS
            else DraftMove(value)
            for name, values in node.items()
            if name in COLOURS or name == DECISION
            for value in values
        ]
    first_mover = draft.moves[0].colour if draft.moves else None
    draft.to_move = first_player or first_mover or Colour.BLACK


def _setup_in(node: _Node) -> Iterator[tuple[Point, Colour | None]]:
    """Yield the points that a node clears or puts a stone on."""
    for name, colour in SETUP.items():
        for value in filter(None, node.get(name, ())):
            yield from ((point, colour) for point in points_in(value))


def _set_up(draft: Draft, point: Point, colour: Colour | None) -> None:
    if colour:
        draft.stones = draft.stones or {}
        draft.stones[point] = colour
    elif draft.stones or draft.games != ("reversi",):  # It may clear a named opening.
        draft.stones = draft.stones or {}
        draft.stones.pop(point, None)


def _last_move_number(draft: Draft) -> int:
    """Return the number of stones placed so far. Reversi's first four discs are no moves."""
    set_up = max(len(draft.stones or ()) - GAMES[draft.games[0]].given_stones, 0)
    return set_up + sum(move.action not in (PASS, "pa", "pass") for move in draft.moves)


def _result(text: str, has_margins: bool) -> Result | None:
    if text in ("0", "DRAW", "JIGO"):
        return Result(None, ending=Ending.DRAW)
    found = re.match(r"([BW])\+([0-9]{1,2}(?![0-9]))?(.?)", text)
    if not found:
        return split_result(text.lower())[1]
    if found[2] and has_margins:
        margin = int(found[2])
        return Result.by(margin if found[1] == "B" else -margin)
    return Result(COLOURS[found[1]], ending=_ENDINGS.get(found[3]))


def write(record: Record) -> str:
    parts = [write_root(record)]
    for index, stone in enumerate(stones_of(record.game)):
        if index % MOVES_PER_LINE == 0:
            parts.append("\n")
        parts.append(f";{stone.initial}[{letters_of(stone.point)}]")
    return f"(;{''.join(parts)})\n"


def write_root(record: Record, title: str = "") -> str:
    """Return the properties that give a game's rules, details and start."""
    game, details, clock = record.game, record.details, record.game.setup.clock
    grid, is_reversi = game.rules.grid, game.rules.name == "reversi"
    tags = {
        "FF": "4",
        "GM": "2" if is_reversi else "4",
        "CA": "UTF-8",
        "SZ": str(grid.width) if grid.width == grid.height else f"{grid.width}:{grid.height}",
        "RU": "" if is_reversi else rules_in_words(game.rules, "size"),
        "GN": title,
        "PB": details.black,
        "PW": details.white,
        "EV": details.event,
        "DT": details.date,
        "TM": str(clock.seconds) if clock else "",
        "OT": f"{clock.increment} fischer" if clock and clock.increment else "",
        "RE": _write_result(record.result) if record.result else "",
    }
    parts = [f"{name}[{escaped(value)}]" for name, value in tags.items() if value]
    if not has_usual_start(game) or game.setup.start != game.rules.start:
        parts += _write_start(game)
    return "".join(parts)


def escaped(value: str) -> str:
    """Return a text as a value. `(;` is escaped too, since it begins the next game."""
    text: bytes = sgf_grammar.escape_text(value.encode(errors="replace"))
    return text.decode().replace("\n(;", "\n(\\;").replace(" (;", " (\\;")


def _write_start(game: Game) -> Iterator[str]:
    start = game.setup.start
    for letter, colour in COLOURS.items():
        points = points_of(start, game.rules.grid, colour)
        if points:
            yield f"A{letter}" + "".join(f"[{letters_of(point)}]" for point in points)
    if "opening" in game.rules.chosen and has_usual_start(game):  # The named opening is cleared.
        yield f"AE[aa:{letters_of(game.rules.grid.points[-1])}]"
    yield f"PL[{str(start.next_stone)[0]}]"


def _write_result(result: Result) -> str:
    if not result.winner:
        return "0"
    winner = str(result.winner)[0]
    if result.ending in _ENDING_LETTERS:
        return f"{winner}+{_ENDING_LETTERS[result.ending]}"
    return f"{winner}+{abs(result.margin)}" if result.margin else f"{winner}+"
