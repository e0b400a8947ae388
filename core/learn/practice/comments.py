"""When a study's comments on a line may be shown."""

import re
from collections.abc import Iterator, Sequence

from core.learn.practice.source import Move, MoveSource, StudyPlace
from core.rules.actions import Verb
from core.rules.names import plain_form


def comments_by_question(
    source: MoveSource, moves: Sequence[Move], questions: Sequence[int]
) -> dict[int, list[int]]:
    """Return for each question the positions whose comments are shown once it is answered.

    A question or a position is the number of moves that lead to it. The comment on a position
    waits for the next answer, unless the player has just moved. It also waits for any later
    answer that it names.
    """
    shown: dict[int, list[int]] = {question: [] for question in questions}
    for index, place in enumerate([source.start_place, *(move.place for move in moves)]):
        if place and place.node.comment:
            first = next((each for each in questions if each >= index - 1), questions[-1])
            last = max([first, *answers_named(source, place, moves, questions)])
            while moves[last].action.verb is Verb.OFFER and last + 1 in questions:
                last += 1  # The player's offers come in any order.
            shown[last].append(index)
    return shown


def answers_named(
    source: MoveSource, place: StudyPlace, moves: Sequence[Move], questions: Sequence[int]
) -> Iterator[int]:
    """Yield the questions whose answer a comment names, as the line or the study has it."""
    grid = source.rules.grid
    named = set(re.findall(grid.name_pattern, plain_form(place.node.comment).lower()))
    for question in questions:
        move = moves[question]
        actions = move.action, move.place.node.action if move.place else None
        if any(each and each.point and grid.name(each.point) in named for each in actions):
            yield question
