"""What a front end may ask of a table, be that in this process or on the far side of a link."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from core.game.setup import Seat
from core.rules.actions import Action
from core.storage.settings.settings import Settings
from core.storage.slots import Slots
from core.table.events import Event, TableState
from core.table.notices import Notice


class AnyTable(ABC):
    """A game in play. A command returns at once, and its result or refusal comes as an event."""

    def __init__(self, state: TableState, slots: Slots, settings: Settings) -> None:
        self.state, self.slots, self.settings = state, slots, settings
        self._listener: Callable[[Event], None] | None = None

    @property
    def resigning_seat(self) -> Seat:
        """The person whose turn it is, or else the only person."""
        game = self.state.game
        return game.seat_to_move if game.player_to_move.is_person else game.seat_to_move.other

    @property
    def is_unfinished(self) -> bool:
        """Whether the game is among the user's own autosaves."""
        return False

    def note_input(self) -> bool:
        """Note a key or a click. Return True if it is used up in confirming a loss on time."""
        return False

    def use_settings(self, settings: Settings) -> None:
        """Follow settings that have changed during the game."""
        self.settings = settings

    @abstractmethod
    def open(self, listener: Callable[[Event], None], *, in_slot: bool = False) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def play(self, action: Action) -> None: ...

    @abstractmethod
    def undo(self) -> None: ...

    @abstractmethod
    def resign(self, seat: Seat) -> None: ...

    @abstractmethod
    def agree_draw(self) -> None: ...

    @abstractmethod
    def decline(self) -> None:
        """Say no to what the other player asks for, or to the coach's offer of a move back."""

    @abstractmethod
    def save_to_slot(self, number: int) -> None: ...

    @abstractmethod
    def toggle_markers(self) -> None: ...

    @abstractmethod
    def give_hint(self) -> None: ...

    @abstractmethod
    def toggle_values(self) -> None: ...

    @abstractmethod
    def step(self) -> None: ...

    @abstractmethod
    def toggle_running(self) -> None: ...

    def _allowed(self, check: Callable[[TableState], Notice | None]) -> bool:
        """Return whether a function of `refusals` allows a command. If not, send its refusal."""
        refusal = check(self.state)
        if refusal:
            self._tell(refusal)
        return refusal is None

    def _tell(self, event: Event) -> None:
        if self._listener:
            self._listener(event)
