"""Putting a review's marks and better lines into a tree."""

from collections.abc import Callable
from contextlib import suppress

from core.game.tree import LONGEST_COMMENT, Judgement, Node, Tree
from core.rules.actions import Action, IllegalAction
from core.rules.grid import Grid
from core.rules.notation import write_action
from core.strategies.analysis import Line
from core.study.review import Review
from core.study.verdict import Mark, Verdict

_JUDGEMENTS = {
    Mark.INACCURACY: Judgement.DUBIOUS,
    Mark.MISTAKE: Judgement.MISTAKE,
    Mark.BLUNDER: Judgement.BLUNDER,
}
_PLIES_OF_A_BETTER_LINE = 7


def annotate(
    tree: Tree,
    review: Review,
    *,
    with_comments: bool = False,
    reason_at: Callable[[int], str] = lambda at: "",
) -> None:
    """Give each marked move its judgement, and add the better line as a variation.

    It follows the reviewed game as far as the tree has it, and only adds. The comments give the
    values in English, and are meant for files. Each ends with what `reason_at` says of its move.
    """
    if tree.start != review.game.setup.start:
        return
    marked, parent = set(review.marked()), tree.root
    for at, entry in enumerate(review.game.history):
        node = parent.child(entry.action) if isinstance(entry.action, Action) else None
        if not node:
            return
        if at in marked:
            verdict = review.verdicts[at]
            node.judgement = node.judgement or _JUDGEMENTS[verdict.mark]
            _add_line(tree, parent, verdict.best)
            if with_comments:
                comment = f"{_comment_on(verdict, tree.rules.grid)} {reason_at(at)}"
                _add_comment(node, comment.rstrip())
        parent = node


def _add_line(tree: Tree, node: Node, line: Line) -> None:
    """Add a line's first moves, up to any that is illegal. It may leave out forced passes."""
    with suppress(IllegalAction):
        for action in line.actions[:_PLIES_OF_A_BETTER_LINE]:
            forced = tree.position_at(node).forced_action
            if forced and forced != action:
                node = tree.play(node, forced)
            node = tree.play(node, action)


def _add_comment(node: Node, text: str) -> None:
    comment = f"{node.comment}\n{text}" if node.comment else text
    if text not in node.comment and len(comment) <= LONGEST_COMMENT:
        node.comment = comment


def _comment_on(verdict: Verdict, grid: Grid) -> str:
    """Return `Mistake: -6 discs. Best was d3: +4 discs. Loss: 10 discs.`"""
    better = write_action(grid, verdict.best.actions[0])
    unit = "percentage points" if verdict.best.is_chance else "discs"
    return (
        f"{verdict.mark.name.capitalize()}: {_value_of(verdict.played)}. "
        f"Best was {better}: {_value_of(verdict.best)}. Loss: {round(verdict.loss, 1):g} {unit}."
    )


def _value_of(line: Line) -> str:
    """Return a line's value for its mover."""
    if not line.is_chance:
        return f"{line.value:+.0f} discs, exact" if line.exact else f"about {line.value:+.1f} discs"
    if line.ends_in:
        return "a forced win" if line.value else "a forced loss"
    return f"{line.value:.0f}%, exact" if line.exact else f"about {line.value:.0f}%"
