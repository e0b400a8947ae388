"""The list of the three slots, and of the ways to unfinished and cleared games."""

from collections.abc import Callable, Sequence

from textual.actions import SkipAction
from textual.content import Content
from textual.message import Message
from textual.widgets.option_list import Option

from core.storage.slots import Slot
from tui.i18n import _, ngettext
from tui.widgets.choice_list import ChoiceList
from tui.widgets.text import fitted, plain
from tui.wording.games import word_slot


class SavedGames(ChoiceList):
    """Each option's id is the screen's action that opens it. None is highlighted without focus."""

    DEFAULT_CSS = """
    SavedGames {
        text-wrap: nowrap;
        text-overflow: ellipsis;
    }
    """

    class Moved(Message):
        """Posted when the highlight has moved, come or gone."""

    def __init__(
        self, slots: Sequence[Slot], unfinished: int, cleared: int, key_of: Callable[[str], str]
    ) -> None:
        rows = [(str(slot.number), _slot_text(slot), f"load({slot.number})") for slot in slots]
        if unfinished:
            text = ngettext("{count} unfinished game", "{count} unfinished games", unfinished)
            rows.append((key_of("unfinished"), plain(text.format(count=unfinished)), "unfinished"))
        if cleared:
            rows.append((key_of("cleared"), plain(_("Cleared games")), "cleared"))
        key_width = max(plain(key).cell_length for key, _text, _action in rows) + 1
        options = (
            Option(fitted(plain(key, "$accent"), key_width) + text, id=action)
            for key, text, action in rows
        )
        super().__init__(*options)
        self.slots, self.highlighted = slots, None

    @property
    def highlighted_slot(self) -> Slot | None:
        is_slot = self.highlighted is not None and self.highlighted < len(self.slots)
        return self.slots[self.highlighted or 0] if is_slot else None

    def on_mount(self) -> None:
        self.watch(self, "highlighted", self._report_move, init=False)

    def _report_move(self) -> None:
        self.post_message(self.Moved())

    def on_focus(self) -> None:
        if self.highlighted is None:
            self.highlighted = 0

    def on_blur(self) -> None:
        self.highlighted = None

    def action_cursor_up(self) -> None:
        if not self.highlighted:
            raise SkipAction  # The screen then moves the focus to the field above.
        super().action_cursor_up()

    def action_cursor_down(self) -> None:
        if self.highlighted != self.option_count - 1:
            super().action_cursor_down()


def _slot_text(slot: Slot) -> Content:
    content, _age = word_slot(slot)
    return plain(content, "" if slot.save else "$error" if slot.problem else "$text-muted")
