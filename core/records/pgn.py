"""Portable Game Notation, as Reversi sites have taken it from chess. Black's result comes first."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from core.errors import quoted
from core.game.document import write_entry
from core.game.game import Ending
from core.records.decoding import lines_in
from core.records.draft import Draft, DraftMove, Drafts, clock_of, rules_in_words, seconds_in
from core.records.limits import MOST_MOVES, check_length, check_nesting
from core.records.reasons import BadGame
from core.records.record import Details, Record, Result
from core.records.transcript import guess_game, take_position
from core.rules.actions import UnreadableText
from core.rules.grid import Grid
from core.rules.notation import split_words, write_position
from core.rules.position import Colour

TAG = re.compile(r'\[\s*(\w+)\s+"((?:[^"\\\n]|\\.|"(?!\s*\]))*+)"\s*\]')
_RESULT = r"[0-9]{1,2}-[0-9]{1,2}|1/2-1/2|½-½|\*"
_TOKEN = re.compile(
    rf"\{{(?P<comment>[^}}]*)\}}?|;.*|\$[0-9]+|(?P<nest>[()])|(?P<result>{_RESULT})"
    r"|[0-9]+\.+|(?P<word>[^\s{}();!?]+)"
)
_CHESS = re.compile(r"\b(?:[KQRBN]x?[a-h][1-8]|O-O)\b")
_WINNERS = {"1-0": Colour.BLACK, "0-1": Colour.WHITE, "1/2-1/2": None, "½-½": None}
_TERMINATIONS = {
    Ending.RESIGN: "resignation",
    Ending.TIME_OUT: "time forfeit",
    Ending.DRAW: "agreement",
    Ending.LEFT: "abandoned",
}
#: What is looked for in a `Termination` tag, which each site words in its own way.
_ENDING_KEYWORDS = {
    "resign": Ending.RESIGN,
    "time": Ending.TIME_OUT,
    "agree": Ending.DRAW,
    "abandon": Ending.LEFT,
}


def drafts(pieces: Iterable[str]) -> Drafts:
    """Yield a parser for each game. One begins at a tag that follows moves."""
    tags: list[tuple[str, str]] = []
    move_lines: list[str] = []
    size = 0
    in_comment = after_gap = False
    for whole_line in lines_in(pieces):
        line = whole_line
        tag = TAG.match(line)
        if tag and (not in_comment or tag[1].lower() == "event"):
            follows_empty_game = after_gap and tag[1].lower() == tags[0][0]
            if move_lines or follows_empty_game:
                yield _parser(tags, move_lines)
                tags, move_lines, size = [], [], 0
            line = _take_tags(line, tags)
            in_comment = False
        if not tags:
            continue
        after_gap = not tag
        if line and not line.startswith("%"):
            move_lines.append(line)
            last_brace = max(line.rfind("{"), line.rfind("}"))
            if last_brace >= 0:
                in_comment = line[last_brace] == "{"
        size += len(whole_line)
        check_length(size)
    if tags:
        yield _parser(tags, move_lines)


def _parser(tags: list[tuple[str, str]], move_lines: list[str]) -> Callable[[], Draft]:
    by_name = dict(reversed(tags))  # Of two tags with one name, the first counts.
    return partial(_parse, by_name, "\n".join(move_lines))


def _take_tags(line: str, tags: list[tuple[str, str]]) -> str:
    """Add the tags that a line begins with to `tags`, and return the rest of it."""
    offset = 0
    while tag := TAG.match(line, offset):
        tags.append((tag[1].lower(), re.sub(r'\\(["\\])', r"\1", tag[2])))
        offset = tag.end()
        if line.startswith(" ", offset):
            offset += 1
    return line[offset:].strip()


def _parse(tags: dict[str, str], text: str) -> Draft:
    draft = Draft(games=(), clock=clock_of(*tags.get("timecontrol", "").split("+")[:2]))
    names = (tags.get(name, "") for name in ("black", "white", "event", "date"))
    draft.details = Details(*names)
    variant = tags.get("variant", "")
    draft.take_rules(variant)
    if re.search("anti|chess|loser", variant, re.I):
        raise UnreadableText(BadGame.OTHER_VARIANT(name=quoted(variant)))
    if _CHESS.search(text.partition("{")[0]):
        raise UnreadableText(BadGame.CHESS())
    if "fen" in tags:
        size = re.match("[0-9]{1,2}(?![0-9])", draft.options.get("size", ""))
        take_position(draft, tags["fen"], width=int(size[0]) if size else None)
    result = _take_moves(draft, text)
    if not draft.games:
        guess_game(draft)
        draft.is_guessed = draft.games != ("reversi",)
    draft.stated = _result(tags, tags.get("result", result))
    draft.made_by = tags.get("site", "")
    return draft


def _take_moves(draft: Draft, text: str) -> str:
    """Add the moves of the main line to the draft, and return the result that ends them."""
    depth = 0
    for token in _TOKEN.finditer(text):
        if token["nest"]:
            depth = depth + 1 if token[0] == "(" else max(depth - 1, 0)
            check_nesting(depth)
        elif depth or len(draft.moves) > MOST_MOVES:
            continue
        elif token["result"]:
            return token[0]
        elif token["word"]:
            word = token["word"]
            words = [word] if re.fullmatch("[1-9]", word) else split_words(Grid(20, 20), word)
            draft.moves += map(DraftMove, words)
        elif draft.moves and token["comment"]:
            time = re.search(r"%emt ([0-9:.]+)", token["comment"])
            if time:
                draft.moves[-1] = draft.moves[-1]._replace(seconds=seconds_in(time[1]))
    return ""


def _result(tags: dict[str, str], text: str) -> Result | None:
    termination = tags.get("termination", "").lower()
    endings = (ending for word, ending in _ENDING_KEYWORDS.items() if word in termination)
    ending = next(endings, None)
    text = text.strip()
    if text in _WINNERS:
        return Result(_WINNERS[text], ending=ending)
    discs = re.fullmatch("([0-9]{1,2})-([0-9]{1,2})", text)
    if discs and text != "0-0":
        return Result.by(int(discs[1]) - int(discs[2]), ending)
    return None


def write(record: Record) -> str:
    game, details, result = record.game, record.details, record.result
    tags = {
        "Event": details.event or "?",
        "Site": "?",
        "Date": ".".join([*(details.date or "????").split("-"), "??", "??"][:3]),
        "Round": "?",
        "Black": details.black or "?",
        "White": details.white or "?",
        "Result": _write_result(result),
        "Variant": rules_in_words(game.rules),
    }
    if game.setup.start != game.rules.start:
        tags |= {"SetUp": "1", "FEN": write_position(game.rules.grid, game.setup.start)}
    clock = game.setup.clock
    if clock:
        tags["TimeControl"] = f"{clock.seconds}+{clock.increment}"
    if result and result.ending:
        tags["Termination"] = _TERMINATIONS[result.ending]
    escaped = {name: re.sub(r'(["\\])', r"\\\1", value) for name, value in tags.items()}
    head = "".join(f'[{name} "{value}"]\n' for name, value in escaped.items())
    lines = re.findall(r"(\S.{0,78})(?: |$)", " ".join([*_move_words(record), tags["Result"]]))
    moves = "\n".join(lines)
    return f"{head}\n{moves.replace('_', ' ')}\n\n"


def _move_words(record: Record) -> Iterator[str]:
    """Yield the moves, numbered in pairs as PGN has them. `_` is a space that ends no line."""
    game, number = record.game, 0
    for entry, before in zip(game.history, game.positions, strict=False):
        if isinstance(entry.action, Ending):
            break
        word = write_entry(game.rules.grid, entry).replace("pass", "--")
        is_blacks = before.next_stone is Colour.BLACK
        if not number or (is_blacks and (entry.point or word == "--")):
            number += 1
            word = f"{number}._{word}" if is_blacks else f"{number}..._{word}"
        yield f"{word} {{[%emt_{_write_time(entry.seconds)}]}}" if entry.seconds else word


def _write_time(seconds: float) -> str:
    hours, minutes = divmod(int(seconds // 60), 60)
    return f"{hours}:{minutes:02}:{seconds % 60:06.3f}".rstrip("0").rstrip(".")


def _write_result(result: Result | None) -> str:
    if not result:
        return "*"
    if result.margin is None or result.margin % 2 or abs(result.margin) > 64:
        return next(text for text, winner in _WINNERS.items() if winner is result.winner)
    return f"{32 + result.margin // 2}-{32 - result.margin // 2}"
