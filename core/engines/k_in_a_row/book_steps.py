"""The steps of an opening rule, by the book's values.

Each function returns None where the book knows too little, and `opening.py` then searches.
"""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from core.book.book import Book
from core.engines.k_in_a_row.decisions import (
    for_the_opponent,
    is_early_swap,
    offers_are_next,
    swap_is_to_come,
)
from core.rules.actions import STAY, SWAP, Action, Verb
from core.rules.grid import Point
from core.rules.k_in_a_row.openings import Decide, Keep, Offer
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.position import Colour
from core.strategies.analysis import EVEN, Line, line_into

#: In chances in 100: how far from even a start may be that is proposed, and how far behind the
#: best a fourth move may be that is played.
EVEN_ENOUGH, NEARLY_EQUAL = 5, 1


def known_step(book: Book, position: RowsPosition, random: Random) -> Line | None:
    """Return the action that is due, as an estimate, since the book is of play without swaps."""
    line = None
    if isinstance(position.step, Decide):
        line = _decision(book, position)
    elif isinstance(position.step, Keep):
        line = _kept_offer(book, position)
    elif isinstance(position.step, Offer):
        line = _next_offer(book, position, position.step.total)
    elif swap_is_to_come(position):
        line = _towards_an_even_start(book, position, random)
    elif offers_are_next(position):
        line = _fourth_move(book, position, random)
    return line.as_estimate() if line else None


def _towards_an_even_start(book: Book, position: RowsPosition, random: Random) -> Line | None:
    """Return a random stone from which the book leads to an even position at the next decision."""
    lines = [line for line in _stones(book, position) if position.allows(line.actions[0])]
    random.shuffle(lines)
    for line in _distinct(position, lines):
        after = position.play(line.actions[0])
        if not isinstance(after.step, Decide):
            start = _towards_an_even_start(book, after, random)
        elif is_early_swap(after) or max(_offer_counts(after).values()) == 1:
            start = line  # What is even in free play stays so, if no offers are forced on it.
        else:
            start = _decision(book, after)
        if start and abs(start.value - EVEN) <= EVEN_ENOUGH:
            # The other player will take the better side.
            value = EVEN - abs(start.value - EVEN)
            return Line(line.actions[:1], value, start.depth, is_chance=True)
    return None


def _decision(book: Book, position: RowsPosition) -> Line | None:
    """Return whether to swap, or how many fifth moves to ask for."""
    offer_counts = _offer_counts(position)
    most_offers = max(offer_counts.values())
    if most_offers > 1 and position.turn is Colour.WHITE:  # Move 4 comes before the offers.
        lines = _best_fourth_moves(book, position, most_offers)
    else:
        lines = _best_stones(book, position)[:most_offers]
    if not lines:
        return None
    # Once Black is behind with fewer offers, more of them cannot change the decision.
    last = lines[-1] if position.turn is Colour.BLACK else for_the_opponent(lines[-1])
    if len(lines) < most_offers and last.value > EVEN:
        return None

    def line_after(action: Action) -> Line:
        # Where Black is to offer several fifth moves, only the worst of them counts.
        line = lines[min(offer_counts[action], len(lines)) - 1]
        colour = position.to_move.opponent if action == SWAP else position.to_move
        if colour is not position.turn:
            line = for_the_opponent(line)
        return replace(line, actions=(action,))

    if SWAP not in offer_counts:  # A number is to be named, and the other may then swap.
        return min(map(line_after, offer_counts), key=lambda line: abs(line.value - EVEN))
    if not is_early_swap(position):
        return max(line_after(STAY), line_after(SWAP), key=lambda line: line.value)
    # Ten offers end the swapping. Otherwise the next stone will aim at balance, and the book has
    # only the best stones.
    numbers = (line_after(action) for action in offer_counts if action.verb is Verb.COUNT)
    return next((line for line in numbers if line.value > EVEN), None)


def _offer_counts(position: RowsPosition) -> dict[Action, int]:
    """Return how many moves have to be offered after each decision: 1 for a plain stone."""
    return {
        action: action.number or _offers_due(position.play(action)) for action in position.decisions
    }


def _offers_due(position: RowsPosition) -> int:
    """Return how many fifth moves are to be offered, or 1 if the rule has not settled that."""
    return next((step.total for step in position.script if isinstance(step, Offer)), 1)


def _fourth_move(book: Book, position: RowsPosition, random: Random) -> Line | None:
    """Return a stone after which the worst of Black's offers does least for Black."""
    lines = _fourth_moves_against(_fifth_moves_after(book, position), _offers_due(position))
    if not lines:
        return None
    best = max(line.value for line in lines)
    return random.choice([line for line in lines if line.value >= best - NEARLY_EQUAL])


def _best_fourth_moves(book: Book, position: RowsPosition, most_offers: int) -> list[Line]:
    """Return White's best fourth move against one offer, against two, and on as far as is known."""
    fifth_moves, best = _fifth_moves_after(book, position), []
    for offers in range(1, most_offers + 1):
        lines = _fourth_moves_against(fifth_moves, offers)
        if not lines:
            break
        best.append(max(lines, key=lambda line: line.value))
    return best


def _fifth_moves_after(book: Book, position: RowsPosition) -> dict[Action, list[Line]]:
    """Return the book's fourth moves, best first, each with the fifth moves that it has for it."""
    free = replace(position, script=())
    fourths = (line.actions[0] for line in _distinct(position, _stones(book, position)))
    return {fourth: _best_stones(book, free.play(fourth)) for fourth in fourths}


def _fourth_moves_against(fifth_moves: dict[Action, list[Line]], offers: int) -> list[Line]:
    """Value each fourth move by the worst of so many offers. Without the best one, return none."""
    if len(next(iter(fifth_moves.values()), ())) < offers:
        return []
    return [
        line_into(fourth, fifths[offers - 1])
        for fourth, fifths in fifth_moves.items()
        if len(fifths) >= offers
    ]


def _next_offer(book: Book, position: RowsPosition, total: int) -> Line | None:
    """Return the best fifth move not yet offered, with the value that the worst offer will have."""
    missing = total - len(position.offered_points)
    lines = _best_stones(book, position)[:missing]
    earlier = _offered_lines(book, position)
    if len(lines) < missing or earlier is None:
        return None
    worst = min(line.value for line in (*lines, *earlier))
    return replace(_as_due(position, lines[0]), value=worst)


def _kept_offer(book: Book, position: RowsPosition) -> Line | None:
    """Return the offer that does least for Black, with its value for White."""
    lines = _offered_lines(book, position)
    if not lines:
        return None
    return for_the_opponent(_as_due(position, min(lines, key=lambda line: line.value)))


def _offered_lines(book: Book, position: RowsPosition) -> Sequence[Line] | None:
    """Return Black's line for each move on offer, or None unless the book has them all."""
    lines = [_line_at(book, position, point) for point in position.offered_points]
    return [line for line in lines if line] if all(lines) else None


def _line_at(book: Book, position: RowsPosition, point: Point) -> Line | None:
    """Return a stone's line, from this position's moves or else from the position after it."""
    stone = Action.place(point)
    for line in _stones(book, position):
        if line.actions[0] == stone:
            return line
    replies = _stones(book, replace(position, script=()).play(stone))
    return line_into(stone, replies[0]) if replies else None


def _best_stones(book: Book, position: RowsPosition) -> list[Line]:
    """Return the distinct stones that are known to be better than all that the book lacks.

    A line of one move is an unexpanded leaf: the best that a search found among the moves that
    were left. So its value bounds every move that is not listed, and nothing is missing above the
    last such line. Below it are only moves that have turned out badly further on.
    """
    lines = _stones(book, position)
    last = max(
        (rank for rank, line in enumerate(lines) if len(line.actions) == 1), default=len(lines)
    )
    return _distinct(position, lines[: last + 1])


def _distinct(position: RowsPosition, lines: Sequence[Line]) -> list[Line]:
    """Return the lines without those whose stone mirrors an earlier one, or a move on offer."""
    # The rules already refuse an offer that mirrors another.
    offering = replace(position, script=(Offer(len(position.board.grid.points)),))
    distinct = []
    for line in lines:
        offer = _as_due(offering, line).actions[0]
        if offering.allows(offer):
            offering = offering.play(offer)
            distinct.append(line)
    return distinct


def _stones(book: Book, position: RowsPosition) -> tuple[Line, ...]:
    """Return the book's lines for the next stone, best first, whatever step is due."""
    return book.lines(replace(position, script=(), offered_points=()))


def _as_due(position: RowsPosition, line: Line) -> Line:
    """Return a stone's line with the action that offers or keeps that stone."""
    point = line.actions[0].point
    assert point
    return replace(line, actions=(position.action_at(point),))
