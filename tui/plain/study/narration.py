"""A study in sentences."""

from collections.abc import Iterator, Mapping
from itertools import islice

from core.game.game import Game
from core.game.tree import Judgement, Node, Shape
from core.rules.grid import Grid, Point
from core.study.study import Study
from core.table.events import TableState
from tui.i18n import _, ngettext, pgettext
from tui.plain import narration
from tui.wording.games import word_outcome, word_score, word_title
from tui.wording.moves import word_action
from tui.wording.options import word_variant
from tui.wording.players import word_side
from tui.wording.text import join_list, join_sentences, with_remark
from tui.wording.turns import word_instruction

_MOST_LINES, _MOST_MOVES_IN_A_LINE = 30, 12


def introduction(study: Study) -> str:
    rules = study.tree.rules
    game = join_list((word_title(rules), word_variant(rules)))
    return join_sentences(_("Stonehall: a study of {game}.").format(game=game), title(study))


def title(study: Study) -> str:
    """Return the study's title. It is empty if there is none."""
    text = study.document.record.title
    return _("Title: {title}").format(title=text) if text else ""


def board(game: Game) -> list[str]:
    score = word_score(game)
    diagram = narration.board(TableState(game, markers=False))
    return [*diagram, _("{clause}.").format(clause=score)] if score else diagram


def arrival(study: Study) -> list[str]:
    """Return the move that leads here, all that is written on it, and what can follow."""
    node = study.node
    return [
        join_sentences(_last_move(study), judgement(node) if node.judgement else ""),
        comment(node) if node.comment else "",
        marks(study),
        _transposition(study),
        _what_follows(study),
    ]


def judgement(node: Node) -> str:
    if not node.judgement:
        return _("No judgement.")
    return _("Judged: {judgement}.").format(judgement=_word_judgement(node.judgement))


def marks(study: Study) -> str:
    return word_marks(study.tree.rules.grid, study.node.marks, study.node.labels)


def word_marks(grid: Grid, marked: Mapping[Point, Shape], labelled: Mapping[Point, str]) -> str:
    """Return the marks and the labels. It is empty if there are none."""
    shapes = join_list(f"{grid.name(at)} {word_shape(shape)}" for at, shape in marked.items())
    labels = join_list(f"{grid.name(at)} {label}" for at, label in labelled.items())
    return join_sentences(
        _("Marks: {marks}.").format(marks=shapes) if shapes else "",
        _("Labels: {labels}.").format(labels=labels) if labels else "",
    )


def comment(node: Node) -> str:
    """Return a comment. Its further lines are indented, so that none passes for our own."""
    if not node.comment:
        return _("No comment.")
    lines = (" ".join(line.split()) for line in node.comment.splitlines())  # Tabs would be `?`.
    return _("Comment: {comment}").format(comment="\n  ".join(lines))


def word_shape(shape: Shape) -> str:
    return {
        # Translators: a shape's word must be among its aliases in core/rules/aliases.py.
        Shape.CIRCLE: pgettext("shape", "circle"),
        Shape.CROSS: pgettext("shape", "cross"),
        Shape.SQUARE: pgettext("shape", "square"),
        Shape.TRIANGLE: pgettext("shape", "triangle"),
    }[shape]


def _word_judgement(judgement: Judgement) -> str:
    """Return a judgement in words too, since a screen reader may pass over its signs."""
    words = {
        Judgement.BRILLIANT: pgettext("judgement", "brilliant"),
        Judgement.GOOD: pgettext("judgement", "good"),
        Judgement.INTERESTING: pgettext("judgement", "interesting"),
        Judgement.DUBIOUS: pgettext("judgement", "dubious"),
        Judgement.MISTAKE: pgettext("judgement", "mistake"),
        Judgement.BLUNDER: pgettext("judgement", "blunder"),
    }
    return with_remark(words[judgement], judgement.value)


def variations(study: Study) -> str:
    """Return the moves that the tree has from here. Several get the numbers that choose them."""
    moves = [_move(study.tree.rules.grid, child) for child in study.node.children]
    if not moves:
        return _("The line ends here.")
    if len(moves) == 1:
        return _("Next: {move}").format(move=moves[0])
    numbered = (with_remark(move, str(number)) for number, move in enumerate(moves, 1))
    return _("Variations: {moves}.").format(moves=join_list(numbered))


def outline(study: Study) -> list[str]:
    """Return the main line from here, and then each variation, the nearest forks first."""
    if not study.node.children:
        return [variations(study)]
    lines = list(islice(_lines_from(study), _MOST_LINES + 1))
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES] = _("There are more. Go forward, and ask again.")
    return lines


def path_to(study: Study, node: Node) -> str:
    """Return the moves that lead to a node."""
    grid = study.tree.rules.grid
    return " ".join(_move(grid, step) for step in node.path()) or _("the start")


def _lines_from(study: Study) -> Iterator[str]:
    grid, main_line = study.tree.rules.grid, list(study.node.main_line())
    yield _("Main line: {moves}").format(moves=" ".join(_move(grid, node) for node in main_line))
    number = study.game.move_count + 1
    for node in main_line:
        assert node.parent
        for other in node.parent.children[1:]:
            line = [other, *islice(other.main_line(), _MOST_MOVES_IN_A_LINE - 1)]
            moves = " ".join(_move(grid, step) for step in line)
            text = _("At move {number}, for {move}: {moves}").format(
                number=number, move=_move(grid, node), moves=moves
            )
            unsaid = sum(1 for _node in other.walk()) - len(line)
            more = ngettext("and {count} more move", "and {count} more moves", unsaid)
            yield with_remark(text, more.format(count=unsaid)) if unsaid else text
        if node.action and node.action.stone:
            number += 1


def _move(grid: Grid, node: Node) -> str:
    assert node.action
    return word_action(grid, node.action) + (node.judgement.value if node.judgement else "")


def _last_move(study: Study) -> str:
    game = study.game
    if not game.history:
        return _("At the start.")
    action = narration.last_action(game)
    if not game.history[-1].point:
        return action
    if study.branch:
        text = _("Move {number}, in a variation: {action}")
    else:
        text = _("Move {number}: {action}")
    return text.format(number=game.move_count, action=action)


def _transposition(study: Study) -> str:
    if not study.transpositions:
        return ""
    other = study.transpositions[0]
    if other.is_mirrored:
        text = _("A mirror image of this position comes after {moves}.")
    else:
        text = _("This position also comes after {moves}.")
    return text.format(moves=path_to(study, other.node))


def _what_follows(study: Study) -> str:
    game = study.game
    position = game.position
    if game.outcome:
        return word_outcome(game.outcome, game)
    side = word_side(position.to_move, game)
    if position.legal_points or position.forced_action:
        turn = join_sentences(_("{side} to move.").format(side=side), word_instruction(game))
    else:
        turn = join_sentences(_("{side} to decide.").format(side=side), narration.choices(game))
    fouls = " ".join(map(game.rules.grid.name, position.forbidden_points(position.next_stone)))
    foul_text = _("Fouls: {points}.").format(points=fouls) if fouls else ""
    return join_sentences(turn, foul_text, variations(study))
