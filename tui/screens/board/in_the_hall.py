"""The board of a game in the hall, which adds ratings, a slow game's time, and the chat."""

from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Offset, Size
from textual.widget import Widget

from core.game.setup import Seat
from core.hall.client.client import HallClient
from core.hall.client.remote_table import RemoteTable
from core.hall.games.conditions import DAY_SECONDS
from core.table.events import Event
from tui.i18n import N_, _
from tui.places import table_place
from tui.screens.board.screen import BoardScreen
from tui.terminal.compositor import paint_now
from tui.terminal.keymap import command, menu_command
from tui.widgets.buttons import ButtonSpec
from tui.widgets.chat import CHATTING, ChatPane
from tui.wording.lobby import word_change, word_pace, word_rated, word_time_left
from tui.wording.players import word_seat
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.text import join_sentences

if TYPE_CHECKING:
    from tui.host.guest_app import GuestApp

_REFRESH_SECONDS = 30  # For the time that is left in a slow game.
_PANEL_FOR_LARGE_BUTTONS = 24  # Rows. In fewer, the chat after a game needs their room.


class HallBoardScreen(BoardScreen):
    CARD_HAS_ALL_BUTTONS = True
    BINDINGS: ClassVar[list[BindingType]] = [
        command("share", N_("Study together"), N_("Go through the game on a shared board")),
        menu_command("link", N_("Link"), N_("Copy a link for members to watch")),
    ]
    DEFAULT_CSS = """
    HallBoardScreen {
        ChatPane { height: 1; margin-top: 1; }
        /* A scroll bar that appeared later would hold a move up with two layouts. */
        MoveList { overflow-y: scroll; }
        &.has-chat ChatPane { height: 1fr; }
        &.has-chat #typed { margin-bottom: 0; }
        &.over.has-chat MoveList { display: none; }
        ResultCard #next-steps > ActionButton { height: 1; }
        &.high-panel ResultCard #next-steps > ActionButton { height: 3; }
        &.over ButtonRow { display: none; }
        &.over #panel ChatPane { margin: 0; }
        &.compact #panel ChatPane { display: none; margin: 0; }
        &.compact.chatting #panel {
            ChatPane { display: block; height: 1fr; }
            #detail, #typed, ButtonRow { display: none; }
        }
    }
    """

    if TYPE_CHECKING:
        app: GuestApp

    def __init__(self, hall: HallClient, table: RemoteTable, status: StatusMessage | None) -> None:
        super().__init__(table, status)
        self._remote, self._boards = table, hall.boards
        self._link = hall.link_to(table_place(table.id))
        self._chat = ChatPane(hall.chat, table.id, returns_to=self.board)

    @property
    def cursor_screen_offset(self) -> Offset | None:
        return None if self.has_class(CHATTING) else super().cursor_screen_offset

    def heading(self) -> str:
        conditions = self._remote.conditions
        rated = word_rated(conditions) if conditions.rated else ""
        pace = word_pace(conditions.days) if conditions.is_slow else ""
        return "   ".join(filter(None, (super().heading(), rated, pace)))

    def message(self) -> StatusMessage | None:
        message = super().message()
        if self.status or self.game.outcome or (message and message.tone is not Tone.PLAIN):
            return message
        if self._chat.is_attached and self._chat.is_open:
            text = _("You are typing in the chat. Esc returns to the board.")
            if self.game.setup.is_watched:
                text = _("The players will read what you say only after the game.")
            return StatusMessage(text, Tone.PLAIN)
        text = join_sentences(self._time_for_this_move(), message.text if message else "")
        return StatusMessage(text, Tone.PLAIN) if text else None

    def compose_panel(self) -> ComposeResult:
        yield from super().compose_panel()
        yield self._chat

    def on_mount(self) -> None:
        if self._remote.conditions.is_slow:
            self.set_interval(_REFRESH_SECONDS, self.update_view)

    def fit_to(self, window: Size) -> None:
        super().fit_to(window)
        self.set_class(self.panel_height >= _PANEL_FOR_LARGE_BUTTONS, "high-panel")

    def show_event(self, event: Event) -> None:
        super().show_event(event)
        if self.is_mounted:  # In a full hall, each wait for the event loop is a wait for others.
            paint_now(self, self.walk_children(Widget))

    def update_body(self) -> None:
        self.players.show_ratings({seat: self._rating_of(seat) for seat in Seat})
        super().update_body()

    def on_chat_pane_toggled(self, event: ChatPane.Toggled) -> None:
        """Keep the keys in the chat while it is open, even if a move is made with the mouse."""
        self.board.can_focus = not self._chat.is_open
        self.board.move_input.replace_typed("")
        self.board.move_input.hide()
        self.update_view()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "ask_undo" and self.has_class(CHATTING):
            return False  # There, its key is meant for the text.
        if action == "link":
            return bool(self._link)
        if action == "share":
            may_come = not self.game.setup.is_watched or self._boards.last_opened == self._remote.id
            return self.game.outcome is not None and may_come
        return super().check_action(action, parameters)

    def action_share(self) -> None:
        self.app.share_game()

    def action_link(self) -> None:
        from tui.screens.sharing import copy_watch_link

        copy_watch_link(self, self._link)

    def _buttons(self) -> list[ButtonSpec]:
        buttons = super()._buttons()
        actions = [button.action for button in buttons]
        study = "review" if self.app.has_engines else "study_game"
        if study not in actions:
            return buttons
        if self.check_action("share", ()):
            share = ButtonSpec(_("Study together"), "share", self.preferences.key_of("share"))
            buttons.insert(actions.index(study) + 1, share)
        has_rematch = "rematch" in actions and not self._remote.conditions.tournament
        primary = "rematch" if has_rematch else study
        return [button._replace(primary=button.action == primary) for button in buttons]

    def _rating_of(self, seat: Seat) -> str:
        rating, change = self._remote.ratings[seat]
        if not (rating.games or self._remote.conditions.rated):
            return ""
        return f"{rating} {word_change(change)}".rstrip()

    def _time_for_this_move(self) -> str:
        days, game = self._remote.conditions.days, self.game
        if not days:
            return ""
        text = _("{name} has {time} for this move. The game goes on if you leave.")
        if game.player_to_move.is_person:
            text = _("You have {time} for this move.")
        left = word_time_left(days * DAY_SECONDS - self.state.stopwatch.seconds)
        return text.format(name=word_seat(game.setup, game.seat_to_move), time=left)
