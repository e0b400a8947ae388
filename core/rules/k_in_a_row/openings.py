"""The opening rules, each as a script of steps. Ordinary play begins when the script has run out.

A step names the colour whose holder acts, so after a swap the other player has that part.
Stones always alternate in colour, whoever places them.
"""

from typing import NamedTuple

from core.rules.actions import ADD, STAY, SWAP, Action, Verb
from core.rules.position import Colour

BLACK, WHITE = Colour.BLACK, Colour.WHITE


class Place(NamedTuple):
    by: Colour
    instruction: str
    #: How many points from the centre the stone may go, if not anywhere.
    within: int | None = None


class Branch(NamedTuple):
    action: Action
    label: str
    then: "Script" = ()


class Decide(NamedTuple):
    by: Colour
    instruction: str
    branches: tuple[Branch, ...]


class Offer(NamedTuple):
    """Black offers fifth moves, one at a time, until there are this many."""

    total: int
    by: Colour = BLACK


class Keep(NamedTuple):
    by: Colour = WHITE
    instruction: str = "Keep one of the offered stones as Black's move 5."


Step = Place | Decide | Offer | Keep
Script = tuple[Step, ...]


class OpeningRule(NamedTuple):
    script: Script
    #: For mode select, and for the help.
    summary: str
    description: str
    shortest_side: int = 1


def area(within: int) -> str:
    side = 2 * within + 1
    return f"within the central {side}x{side}" if within else "in the centre"


def _swap(by: Colour, *further: Branch, then: Script = (), also: str = "") -> Decide:
    """The offer to exchange colours. `then` follows whether or not it is taken."""
    take, keep = f"Take {by.opponent}", f"Keep {by}"
    branches = (Branch(SWAP, take, then), Branch(STAY, keep, then), *further)
    return Decide(by, f"Choose the colour that you will play.{also}", branches)


def _move(number: int, within: int | None = None, *, swap_follows: bool = False) -> Place:
    where = "anywhere" if within is None else area(within)
    warning = " The other player may then swap colours." * swap_follows
    return Place(BLACK if number % 2 else WHITE, f"Play move {number} {where}.{warning}", within)


def _move_and_swap(number: int, within: int | None = None) -> Script:
    move = _move(number, within, swap_follows=True)
    return move, _swap(move.by.opponent)


def _lay_out(by: Colour, numbers: range, *, centred: bool = False) -> Script:
    """One player places stones of both colours."""
    return tuple(
        Place(
            by,
            f"Place stone {number} of {numbers[-1]}, a {'black' if number % 2 else 'white'} one, "
            f"{area(number - 1) if centred else 'anywhere'}. The other player will pick "
            "a colour, so favour neither.",
            number - 1 if centred else None,
        )
        for number in numbers
    )


_KEEP = (Keep(), _move(6))
_ONE_OF_THE_26 = (*_lay_out(BLACK, range(1, 4), centred=True), _swap(WHITE), _move(4))
_ADD_TWO = Branch(ADD, "Add two stones", (*_lay_out(WHITE, range(4, 6)), _swap(BLACK)))
_NAME_A_NUMBER = Decide(
    WHITE,
    "Name how many fifth moves Black must offer. The other player may then swap.",
    tuple(
        Branch(
            Action(Verb.COUNT, number=n),
            str(n),
            (_swap(BLACK, also=f" Black is to offer {n} for move 5."), Offer(n), *_KEEP),
        )
        for n in range(1, 9)
    ),
)
_TARAGUCHI_FORK = _swap(
    BLACK,
    Branch(Action(Verb.COUNT, number=10), "Offer ten", (Offer(10), *_KEEP)),
    then=_move_and_swap(5, within=4),
    also=" Or stay Black and offer ten fifth moves.",
)
_PLACES_26 = "The first player places three stones near the centre, and the second picks a colour."

OPENING_RULES = {
    "free": OpeningRule((), "Play anywhere from the start", ""),
    "centre": OpeningRule(
        (_move(1, within=0),),
        "The first stone goes in the centre",
        "The first stone goes in the centre.",
    ),
    "swap": OpeningRule(
        (_move(1), _move(2), *_move_and_swap(3)),
        "After three stones, White may swap",
        "Three stones are played in turn. Then White may exchange colours.",
    ),
    "swap2": OpeningRule(
        (
            *_lay_out(BLACK, range(1, 4)),
            _swap(WHITE, _ADD_TWO, also=" Or add two stones, and let the other choose."),
        ),
        "One lays three stones, the other picks",
        "The first player places black, white and black. The second picks a colour, or adds a "
        "white and a black stone and lets the first pick.",
    ),
    "rif": OpeningRule(
        (*_ONE_OF_THE_26, Offer(2), *_KEEP),
        "A swap, then two fifth moves on offer",
        f"{_PLACES_26} White plays move 4. Black offers two fifth moves, not mirror images of "
        "each other. White keeps one, and plays move 6.",
        shortest_side=9,
    ),
    "soosorv-8": OpeningRule(
        (*_ONE_OF_THE_26, _NAME_A_NUMBER),
        "Two swaps, and 1 to 8 fifth moves",
        f"{_PLACES_26} White plays move 4 and names a number from 1 to 8, and the other may swap. "
        "Black offers that many fifth moves, no two of them mirror images. White keeps one, and "
        "plays move 6.",
        shortest_side=9,
    ),
    "taraguchi-10": OpeningRule(
        (
            *(step for number in (1, 2, 3) for step in _move_and_swap(number, within=number - 1)),
            _move(4, within=3, swap_follows=True),
            _TARAGUCHI_FORK,
        ),
        "A swap after each of the first moves",
        "Moves 1 to 4 go in the centre, then within the central 3x3, 5x5 and 7x7, and after each "
        "the other player may swap. Move 5 goes within 9x9, and White may swap once more. Or, "
        "after move 4, Black offers ten fifth moves, no two of them mirror images, and White "
        "keeps one.",
        shortest_side=9,
    ),
}
