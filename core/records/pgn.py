"""Portable Game Notation, as Reversi sites have taken it from chess. Black's result comes first."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

from core.errors import quoted
from core.game.document import write_entry
from core.game.game import Ending
from core.records import pgn_steps, playok
from core.records.draft import Draft, Drafts, clock_of, rules_in_words, seconds_in
from core.records.guess_game import LARGEST_GRID, guess_game, has_only_pawn_moves
from core.records.limits import MOST_MOVES, check_nesting
from core.records.position_line import take_position
from core.records.reasons import BadGame, Note
from core.records.record import Record, Result
from core.records.split_pgn import COMMENT, split_pgn
from core.rules.actions import UnreadableText
from core.rules.notation import write_position
from core.rules.position import Colour

_CHESS_MOVE = re.compile(
    r"\b(?:[KQRBN][a-h1-8]?x?|[a-h]x)[a-h][1-8]\b|\bO-O\b"
    r"|\A1\. ?[a-h][12]-?[a-h][34] [a-h][78]-?[a-h][56]\b"
)
_REMARK = re.compile(r"[;$!?]|\{(?!\s*(?:\[%(?:emt|clk) [0-9:.]+\]\s*)*\})")
_CHESS_BOARD = re.compile(r"(?:[1-8pnbrqk]{1,8}/){7}", re.I)
_DRAUGHTS_TYPES, _FIVE_IN_A_ROW_TYPES = range(20, 42), range(60, 70)
_XOT_MOVES = 8
LONGEST_LINE = 79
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
    return (partial(_parse, game.tags, "\n".join(game.move_lines)) for game in split_pgn(pieces))


def _parse(tags: dict[str, str], text: str) -> Draft:
    draft = Draft(games=(), clock=clock_of(*tags.get("timecontrol", "").split("+")[:2]))
    draft.take_details(*(tags.get(name, "") for name in ("black", "white", "event", "date")))
    draft.made_by = tags.get("site", "")
    _take_rules(draft, tags)
    if _CHESS_MOVE.search(COMMENT.sub(" ", text)) or _CHESS_BOARD.match(tags.get("fen", "")):
        raise UnreadableText(BadGame.CHESS())
    if "fen" in tags:
        size = re.match("[0-9]{1,2}(?![0-9])", draft.options.get("size", ""))
        take_position(draft, tags["fen"], width=int(size[0]) if size else None)
    result = _take_moves(draft, text)
    draft.stated = _result(tags, tags.get("result", result))
    after_moves = _result({}, result)
    if after_moves and draft.stated and after_moves.winner is not draft.stated.winner:
        draft.notes.append(Note.TWO_RESULTS())
    draft.stated = draft.stated or after_moves
    if draft.stated and draft.stated.winner and re.fullmatch("[0-9]{1,2}", tags.get("margin", "")):
        sign = 1 if draft.stated.winner is Colour.BLACK else -1
        draft.stated = replace(draft.stated, margin=sign * int(tags["margin"]))
    title = tags.get("title", tags.get("chaptername"))
    draft.title = title if title and title != "?" else ""
    is_plain = title is None and pgn_steps.is_plain(text)
    draft.has_remarks = not is_plain and bool(draft.title or _REMARK.search(text))
    may_be_playok = "opening" not in draft.options and draft.games != ("reversi",)
    if may_be_playok and playok.has_seat_columns(draft):
        playok.take_seat_columns(draft)
    elif not is_plain:
        draft.read_steps = partial(pgn_steps.read_steps, tags, text)
    if not draft.games:
        guess_game(draft)
        draft.is_guessed = draft.games != ("reversi",)
        if _seems_to_be_chess(draft, tags):
            draft.other_game, draft.is_guessed = BadGame.LIKE_CHESS(), True
    return draft


def _take_rules(draft: Draft, tags: dict[str, str]) -> None:
    """Take what `Variant`, `GameType`, `GivenMoves` and `Coached` say. Raises `UnreadableText`."""
    variant = tags.get("variant", "")
    if re.search("anti|chess|loser", variant, re.I):
        raise UnreadableText(BadGame.OTHER_VARIANT(name=quoted(variant)))
    if variant.lower() == "standard":  # Sites say that of any game.
        draft.options["rule"] = "standard"
    else:
        draft.take_rules(variant)
    if "xot" in variant.lower():
        draft.games, draft.given_moves = ("reversi",), _XOT_MOVES
    if re.fullmatch("[0-9]{1,3}", tags.get("givenmoves", "")):
        draft.given_moves = int(tags["givenmoves"])
    draft.coached = tags.get("coached") == "1"
    game_type = re.match("([0-9]{1,3})(?:,([0-9]{1,2}))?", tags.get("gametype", ""))
    if game_type and int(game_type[1]) in _DRAUGHTS_TYPES:
        raise UnreadableText(BadGame.OTHER_GAME_TYPE(text=quoted(tags["gametype"])))
    if game_type and game_type[2] and int(game_type[1]) in _FIVE_IN_A_ROW_TYPES:
        draft.options.setdefault("size", game_type[2])


def _seems_to_be_chess(draft: Draft, tags: dict[str, str]) -> bool:
    """Return whether a game without a piece's move has the tags or the first moves of chess."""
    return "eco" in tags or "chess" in tags.get("site", "").lower() or has_only_pawn_moves(draft)


def _take_moves(draft: Draft, text: str) -> str:
    """Add the moves of the main line to the draft, and return the result that ends them."""
    depth, result = 0, ""
    numbers: list[tuple[int, int]] = []
    for token in pgn_steps.TOKEN.finditer(text):
        if token["nest"]:
            depth = depth + 1 if token[0] == "(" else max(depth - 1, 0)
            draft.has_variations = draft.has_variations or bool(depth and not result)
            check_nesting(depth)
        elif token["comment"] and not result:
            _take_comment(draft, token[0], is_on_main_line=not depth)
        elif depth or len(draft.moves) > MOST_MOVES:
            continue
        elif token["result"]:
            result = result or token[0]
        elif token["bad_tag"] and not result:
            raise UnreadableText(BadGame.BAD_TAG(text=quoted(token[0])))
        elif token["number"] and len(token["number"]) <= 3 and not result:
            numbers.append((int(token["number"]), len(draft.moves)))
        elif token["word"]:
            word = token["word"]
            moves = pgn_steps.moves_in(word)
            if not result:
                draft.moves += moves
            elif moves and all(LARGEST_GRID.find(str(move.action)) for move in moves):
                number = len(draft.moves)
                raise UnreadableText(BadGame.MOVES_AFTER_RESULT(number=number, text=quoted(word)))
    if depth and not result:
        raise UnreadableText(BadGame.OPEN_VARIATION(number=len(draft.moves)))
    _check_numbers(numbers)
    if any(LARGEST_GRID.find(str(move.action)) for move in draft.moves):
        # Then a digit is a move's number, and no cell of tic-tac-toe.
        draft.moves = [move for move in draft.moves if not str(move.action).isdecimal()]
    return result


def _check_numbers(numbers: list[tuple[int, int]]) -> None:
    """Raise `UnreadableText` at a gap. Each number comes with the count of moves before it."""
    counts_pairs = False
    for (previous, before), (number, after) in pairwise(numbers):
        moves = after - before
        if number - previous > ((moves + 1) // 2 if counts_pairs else moves):
            raise UnreadableText(BadGame.MISSING_MOVES(previous=previous, number=number))
        counts_pairs = counts_pairs or (number - previous, moves) == (1, 2)


def _take_comment(draft: Draft, comment: str, is_on_main_line: bool) -> None:
    """Take the last move's time from a comment in braces."""
    if not comment.endswith("}"):
        raise UnreadableText(BadGame.OPEN_COMMENT(number=len(draft.moves)))
    time = re.search(r"%emt ([0-9:.]+)", comment)
    if time and draft.moves and is_on_main_line:
        draft.moves[-1] = draft.moves[-1]._replace(seconds=seconds_in(time[1]))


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
    words = " ".join([*_move_words(record), write_result(record.result)])
    moves = "\n".join(re.findall(rf"(\S.{{0,{LONGEST_LINE - 1}}})(?: |$)", words))
    return f"{write_tags(record, {})}\n{moves.replace('_', ' ')}\n\n"


def write_tags(record: Record, others: dict[str, str]) -> str:
    """Return the lines that give a game's rules, details and start, and then these others."""
    game, details, result = record.game, record.details, record.result
    tags = {
        "Event": details.event or "?",
        "Site": "?",
        "Date": ".".join([*(details.date or "????").split("-"), "??", "??"][:3]),
        "Round": str(record.round or "?"),
        "Black": details.black or "?",
        "White": details.white or "?",
        "Result": write_result(result),
        "Variant": rules_in_words(game.rules),
    }
    if game.setup.start != game.rules.start:
        tags |= {"SetUp": "1", "FEN": write_position(game.rules.grid, game.setup.start)}
    if game.setup.given_entries:
        tags["GivenMoves"] = str(game.setup.given_entries)
    if game.setup.coached:
        tags["Coached"] = "1"
    clock = game.setup.clock
    if clock:
        tags["TimeControl"] = f"{clock.seconds}+{clock.increment}"
    if result and result.ending:
        tags["Termination"] = _TERMINATIONS[result.ending]
    tags |= others
    escaped = {name: re.sub(r'(["\\])', r"\\\1", value) for name, value in tags.items()}
    return "".join(f'[{name} "{value}"]\n' for name, value in escaped.items())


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
        yield f"{word} {{[%emt_{write_time(entry.seconds)}]}}" if entry.seconds else word


def write_time(seconds: float) -> str:
    hours, minutes = divmod(int(seconds // 60), 60)
    return f"{hours}:{minutes:02}:{seconds % 60:06.3f}".rstrip("0").rstrip(".")


def write_result(result: Result | None) -> str:
    if not result:
        return "*"
    if result.margin is None or result.margin % 2 or abs(result.margin) > 64:
        return next(text for text, winner in _WINNERS.items() if winner is result.winner)
    return f"{32 + result.margin // 2}-{32 - result.margin // 2}"
