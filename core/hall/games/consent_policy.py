"""What all games between guests have in common: a request needs the other player's consent."""

from collections.abc import Sequence

from core.errors import StonehallError
from core.game.game import Game
from core.game.setup import Seat
from core.hall.reasons import HallRefusal
from core.table.request import Request


class ConsentPolicy:
    """The `Policy` of a slow game, which goes on whoever is away. `LivePolicy` adds to it."""

    def __init__(self) -> None:
        self.is_paused = False
        self.away: Sequence[Seat] = tuple(Seat)
        self.asked: tuple[Seat, Request] | None = None
        #: Nothing is asked twice in one position.
        self._declined: set[tuple[Seat, Request]] = set()

    @property
    def loses_at(self) -> float | None:
        """When a player who is away loses for that, by the machine's monotonic clock."""
        return None

    def note_change(self, game: Game, *, is_move: bool) -> None:
        self.asked, self._declined = None, set()

    def note_away(self, game: Game, away: Sequence[Seat]) -> None:
        self.away = away
        if away and game.outcome:
            self.asked = None  # A rematch needs both.

    def pause(self) -> None:
        self.is_paused = True

    def consider(self, game: Game, seat: Seat, request: Request) -> Seat | None:
        if self.asked == (seat.other, request):
            self.asked = None
            return seat.other
        if seat.other in self.away and not self._can_wait(request):
            raise StonehallError(HallRefusal.OPPONENT_AWAY())
        if (seat, request) in self._declined:
            raise StonehallError(HallRefusal.ALREADY_DECLINED())
        if request is Request.REMATCH and not game.outcome:
            raise StonehallError(HallRefusal.GAME_NOT_OVER())
        if request is Request.UNDO and not game.undone(seat):
            raise StonehallError(HallRefusal.NOTHING_TO_UNDO())
        self.asked = seat, request
        return None

    def decline(self, seat: Seat) -> Request | None:
        """Withdraw the seat's own request, or decline the other's and return that."""
        asked, self.asked = self.asked, None
        if not asked or asked[0] is seat:
            return None
        self._declined.add(asked)
        return asked[1]

    def _can_wait(self, request: Request) -> bool:
        """Return whether a request may be made of a player who is away."""
        return request is not Request.REMATCH
