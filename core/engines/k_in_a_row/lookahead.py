"""The value of a position under the rest of its opening rule, by minimax over the rule's steps.

Values are the engine's log-odds, for the player who acts. The stones are valued by a `Ranking`,
which knows only free play.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from core.engines.k_in_a_row.decisions import swap_is_to_come, weighs_swaps_or_offers
from core.engines.k_in_a_row.kernels.constants import UNIT, WIN
from core.rules.actions import STAY, SWAP, Action
from core.rules.grid import Point
from core.rules.k_in_a_row.openings import Decide, Keep, Offer, Place
from core.rules.k_in_a_row.position import RowsPosition

#: Whoever places a stone before a swap can at best make the game even, and settles for this near.
EVEN_ENOUGH = UNIT // 8
#: How many of the best stones are tried against offers, and how many in looking for an even game.
STONES_TRIED, _STONES_TRIED_FOR_BALANCE = 5, 10


class Stone(NamedTuple):
    point: Point
    #: For the stone's colour, in free play.
    value: int


class Option(NamedTuple):
    action: Action
    #: For the player who acts, under the rest of the rule.
    value: int


#: Yields the stones that could come next on a position's board, best first, whatever step is due.
#: Of mirror images it yields one. Each may cost a search, so no more are taken than are needed.
Ranking = Callable[[RowsPosition], Iterator[Stone]]


@dataclass(frozen=True)
class Lookahead:
    ranking: Ranking
    #: With so many stones on the board, a further one before a swap is taken to be even enough.
    horizon: int

    def value(self, position: RowsPosition) -> int:
        """Return the position's value for the player who acts."""
        if position.outcome:  # An opening has too few stones for a five, so the board is full.
            return 0
        if not weighs_swaps_or_offers(position):
            return next((stone.value for stone in self.ranking(position)), 0)
        if isinstance(position.step, Offer):
            return self._worst_offer(position)
        if isinstance(position.step, Place) and swap_is_to_come(position):
            return self._best_balance(position)
        return max(option.value for option in self.options(position, STONES_TRIED))

    def value_of(self, position: RowsPosition, action: Action) -> int:
        """Return an action's value for the player who takes it."""
        after = position.play(action)
        # A swap gives each player the other's colour.
        acts_again = (after.to_move is position.to_move) != (action == SWAP)
        return self.value(after) if acts_again else -self.value(after)

    def options(self, position: RowsPosition, most_stones: int) -> list[Option]:
        """Value the actions worth a look, which among free points are the `most_stones` best."""
        if isinstance(position.step, Decide):
            return self._decisions(position)
        if isinstance(position.step, Keep):
            actions = list(map(position.action_at, position.offered_points))
            return [Option(action, self.value_of(position, action)) for action in actions]
        stones = list(islice(self.legal_stones(position), most_stones))
        actions = [position.action_at(stone.point) for stone in stones]
        if isinstance(position.step, Offer):
            worst = self._worst_offer(position)
            values = [min(stone.value, worst) for stone in stones]
        else:
            values = [self.value_of(position, action) for action in actions]
        return list(map(Option, actions, values))

    def legal_stones(self, position: RowsPosition) -> Iterator[Stone]:
        """Yield the stones that the step allows, best in free play first."""
        for stone in self.ranking(position):
            if position.allows(position.action_at(stone.point)):
                yield stone

    def _decisions(self, position: RowsPosition) -> list[Option]:
        if SWAP in position.decisions:
            others = [action for action in position.decisions if action != SWAP]
            values = {action: self.value_of(position, action) for action in others}
            return [Option(SWAP, -values[STAY]), *map(Option._make, values.items())]
        # Each further offer is worse for Black, so beyond the most even number all are less even.
        options: list[Option] = []
        for number in position.decisions:
            options.append(Option(number, self.value_of(position, number)))
            if options[-1].value < max(option.value for option in options):
                break
        return options

    def _worst_offer(self, position: RowsPosition) -> int:
        """Return the value of the offer that White will keep, if Black adds the best there are."""
        assert isinstance(position.step, Offer)
        offered = position.offered_points
        free = replace(position, script=(), offered_points=())
        made = [self.value_of(free, Action.place(point)) for point in offered]
        to_come = islice(self.legal_stones(position), position.step.total - len(offered))
        return min(*made, *(stone.value for stone in to_come), WIN)

    def _best_balance(self, position: RowsPosition) -> int:
        """Return the value of having to place a stone, after which the other player may swap."""
        if position.board.stone_count >= self.horizon:
            return -EVEN_ENOUGH
        best, is_ahead = -WIN, False
        for stone in islice(self.legal_stones(position), _STONES_TRIED_FOR_BALANCE):
            best = max(best, self.value_of(position, Action.place(stone.point)))
            if best >= -EVEN_ENOUGH:
                return best
            is_ahead = stone.value > 0
        # If even the last of them is too good, there are many weaker ones to choose from.
        return -EVEN_ENOUGH if is_ahead else best
