"""Reading RenLib's binary files: `.lib`, a tree, and `.pos`, one game.

A library has its nodes in depth-first order. Each is a point, flags, and then any texts.
"""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import IO, NamedTuple

from core.game.tree import MOST_NODES, Shape
from core.records.decoding import find_encoding
from core.records.draft import Draft, Drafts
from core.records.limits import LONGEST_TREE, MOST_SGF_PARTS, UnreadableFile, check_length
from core.records.reasons import BadFile, BadGame, Note
from core.records.steps import Bracket, DraftMove, Remark, Step
from core.rules.actions import PASS, Action, UnreadableText
from core.rules.grid import Point
from core.rules.position import Colour

SIGNATURE, HEADER_SIZE = b"\xffRenLib\xff", 20
_NEWEST_MAJOR_VERSION = 3
SIZE = 15
_CENTRE = b"\x78"  # The first byte of a library from before there was a header.
_STONES_BEFORE_A_PASS = 3  # Renju allows none earlier.
#: A text ends with a zero byte, and is padded to an even length.
_TEXT = re.compile(rb"(?>[^\0]{2})*+(?:\0.|.\0)", re.DOTALL)
#: A comment of the old kind ends with a byte that has its high bit set.
_OLD_TEXT = re.compile(rb"(?>[\0-\x7f]{2})*+..", re.DOTALL)
#: Such a comment is in the Swedish variant of ASCII.
_SWEDISH = str.maketrans("}{|][\\", "åäöÅÄÖ")
_TRANSCRIPT = re.compile(rb"(?:\s*+[a-z][0-9]++)+\s*", re.I)
# The flags in a node's second byte.
HAS_SIBLING, IS_LEAF, _HAS_OLD_COMMENT, IS_MARKED = 0x80, 0x40, 0x20, 0x10
HAS_COMMENT, _STARTS_NUMBERS, IS_NO_MOVE, HAS_EXTENSION = 0x08, 0x04, 0x02, 0x01
#: What a marked move has on its stone.
MARK = Shape.CIRCLE
#: It stands between a comment's first line and the rest.
END_OF_TITLE = "\b"
_LINE_END = re.compile(f"{END_OF_TITLE}|\r\n?")


class _Node(NamedTuple):
    #: 0 for the root or a pass.
    point: int
    flags: int
    #: An old comment is text already, since it has only one encoding.
    comment: bytes | str = b""
    #: It is shown on the node's point, in the position before.
    label: bytes = b""


def is_library(head: bytes, suffix: str) -> bool:
    return head.startswith(SIGNATURE) or (suffix == ".lib" and head.startswith(_CENTRE))


def is_position(head: bytes, suffix: str) -> bool:
    """Return whether a file is a `.pos`. It has no signature: a count, and so many points."""
    points = head[1:]
    is_whole = bool(points) and head[0] == len(set(points)) == len(points)
    if is_whole and max(points) < SIZE**2:
        return suffix == ".pos" or not _TRANSCRIPT.fullmatch(head)
    is_text = all(byte >= ord(" ") or byte in b"\t\n\r" for byte in head)
    return suffix == ".pos" and len(head) <= 1 + SIZE**2 and not is_text


def library_drafts(stream: IO[bytes], encoding: str | None) -> Drafts:
    content = stream.read(LONGEST_TREE + 1)
    check_length(len(content), LONGEST_TREE)
    if content.startswith(SIGNATURE):
        version = content[len(SIGNATURE) : len(SIGNATURE) + 1]
        if version and version[0] > _NEWEST_MAJOR_VERSION:
            raise UnreadableFile(BadFile.RENLIB_VERSION(version=version[0]))
        content = content[HEADER_SIZE:]
    yield partial(_parse_library, content, encoding)


def position_drafts(stream: IO[bytes]) -> Drafts:
    yield partial(_parse_position, stream.read())


def _parse_position(content: bytes) -> Draft:
    count, *points = content
    if count != len(points):
        raise UnreadableText(BadGame.WRONG_COUNT(stated=count, found=len(points)))
    return _draft([Action.place(Point(byte % SIZE, byte // SIZE)) for byte in points])


def _parse_library(content: bytes, encoding: str | None) -> Draft:
    nodes, is_whole = _read_nodes(content)
    actions = _main_line(nodes)
    has_variations = any(node.flags & HAS_SIBLING for node in nodes)
    if not (is_whole or any(node.flags & IS_LEAF for node in nodes)):
        raise UnreadableText(BadGame.CUT_SHORT())
    draft = _draft(actions)
    draft.has_variations = has_variations
    draft.has_remarks = any(node.comment or node.label or node.flags & IS_MARKED for node in nodes)
    if draft.has_variations or draft.has_remarks:
        draft.read_steps = partial(_read_steps, nodes, is_whole, encoding)
    return draft


def _read_nodes(content: bytes) -> tuple[list[_Node], bool]:
    """Return a library's nodes, and whether its last line has an end."""
    nodes: list[_Node] = []
    offset, moves, open_lines = 0, 0, 1
    while open_lines:
        node, offset = _read_node(content, offset)
        if not node:
            return nodes, False
        nodes.append(node)
        open_lines += bool(node.flags & HAS_SIBLING) - bool(node.flags & IS_LEAF)
        moves += not node.flags & IS_NO_MOVE
        if moves > MOST_NODES + 1 or len(nodes) > MOST_SGF_PARTS:
            raise UnreadableText(BadGame.TOO_MANY_NODES(limit=MOST_NODES))
    # RenLib has been seen to leave a byte over. More are nodes that belong to no line.
    return nodes, len(content) - offset < 2


def _read_node(content: bytes, offset: int) -> tuple[_Node | None, int]:
    """Return the node at an offset, or None if it is cut short, and where the next begins."""
    if offset + 2 > len(content):
        return None, offset
    point, flags = content[offset], content[offset + 1]
    offset += 2
    has_label = False
    if flags & HAS_EXTENSION:
        offset += 2
        if offset > len(content):
            return None, offset
        has_label = bool(content[offset - 1] & 1)
    comment: bytes | str = b""
    label = b""
    if flags & (_HAS_OLD_COMMENT | HAS_COMMENT):
        is_old = flags & _HAS_OLD_COMMENT
        text = (_OLD_TEXT if is_old else _TEXT).match(content, offset)
        if not text:
            return None, offset
        comment = _old_comment(text[0]) if is_old else text[0].partition(b"\0")[0]
        offset = text.end()
    if has_label:
        text = _TEXT.match(content, offset)
        if not text:
            return None, offset
        label, offset = text[0].partition(b"\0")[0], text.end()
    return _Node(point, flags, comment, label), offset


def _old_comment(text: bytes) -> str:
    if text[-2] > 0x7F:  # The last byte is padding.
        text = text[:-1]
    return bytes(byte & 0x7F for byte in text).decode().rstrip("\0").translate(_SWEDISH)


def _main_line(nodes: list[_Node]) -> list[Action]:
    """Return the moves up to the first leaf, but for one that is only a label beside a move."""
    actions = []
    for index, node in enumerate(nodes):
        if _is_move(node, index):
            actions.append(_move_to(node.point))
        is_beside = node.flags & IS_NO_MOVE and node.flags & HAS_SIBLING
        if node.flags & IS_LEAF and not is_beside:
            break
    return actions


def _is_move(node: _Node, index: int) -> bool:
    return bool(node.point or index) and not node.flags & IS_NO_MOVE


@cache
def _move_to(point: int) -> Action:
    row, column = divmod(point - 1, SIZE + 1)
    return Action.place(Point(column, row)) if point else PASS


def _read_steps(
    nodes: list[_Node], is_whole: bool, encoding: str | None, draft: Draft
) -> list[Step]:
    """Return the steps of a whole library. A library does not name the encoding of its texts."""
    texts = [text for node in nodes for text in node[2:] if text and isinstance(text, bytes)]
    # The signature keeps a comment from being taken for the declaration of an encoding.
    draft.encoding = find_encoding(io.BytesIO(b"\n".join([b"[RenLib]", *texts])), encoding)
    decode = partial(bytes.decode, encoding=draft.encoding.name, errors="replace")
    if not is_whole:
        draft.notes.append(Note.REST_DAMAGED())
    if any(node.flags & _STARTS_NUMBERS for node in nodes):
        draft.notes.append(Note.NUMBERING_IGNORED())
    set_up = len(_main_line(nodes)) - len(draft.moves)
    if any(node.flags & HAS_SIBLING for node in nodes[: set_up + 1]):
        # Other lines leave the main one before its early pass, so that makes no start.
        draft.moves = [DraftMove(action) for action in _main_line(nodes)]
        draft.stones, draft.to_move, set_up = None, Colour.BLACK, 0
    return list(_steps_of(nodes, decode, set_up))


def _steps_of(
    nodes: Iterable[_Node], decode: Callable[[bytes], str], set_up: int
) -> Iterator[Step]:
    """Yield the steps of these nodes. The first `set_up` moves are in the start already."""
    for index, node in enumerate(nodes):
        action, is_move = _move_to(node.point), _is_move(node, index)
        if node.label and action.point and not set_up:
            yield Remark(labels=[(action.point, decode(node.label))])
        if node.flags & HAS_SIBLING:
            yield Bracket.AFTER
        if is_move and set_up:
            set_up -= 1
        elif is_move:
            yield DraftMove(action)
        if node.comment:
            text = node.comment if isinstance(node.comment, str) else decode(node.comment)
            yield Remark(_LINE_END.sub("\n", text.removeprefix(END_OF_TITLE)))
        if node.flags & IS_MARKED and is_move and action.point:
            yield Remark(marks=[(action.point, MARK)])
        if node.flags & IS_LEAF:
            yield Bracket.CLOSE


def _draft(actions: list[Action]) -> Draft:
    """Return a draft of these moves. Those up to a pass that is too early become its start."""
    draft = Draft(games=("renju", "gomoku"), is_guessed=True, options={"size": str(SIZE)})
    early = actions[:_STONES_BEFORE_A_PASS]
    set_up = max((at + 1 for at, action in enumerate(early) if action == PASS), default=0)
    if set_up:
        colours = (Colour.BLACK, Colour.WHITE)
        given = enumerate(actions[:set_up])
        draft.stones = {action.point: colours[at % 2] for at, action in given if action.point}
        draft.to_move = colours[set_up % 2]
    draft.moves = [DraftMove(action) for action in actions[set_up:]]
    return draft
