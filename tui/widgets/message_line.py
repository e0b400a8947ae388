"""Where a screen answers its user."""

from functools import lru_cache

from textual.content import Content
from textual.widget import Widget

from tui.i18n import _
from tui.terminal.environment import on_touch_screen
from tui.widgets.text import measure_again, plain
from tui.wording.status_message import StatusMessage, Tone

_STYLES = {Tone.PLAIN: "$text-muted", Tone.SUCCESS: "$success"}


class MessageLine(Widget):
    """A message that does not fit ends in `… more`, and a click or a key shows all of it."""

    DEFAULT_CSS = """
    MessageLine {
        height: 2;
        padding: 0 1;
    }
    """

    def __init__(self, more_key: str) -> None:
        super().__init__()
        self.auto_links = False
        self.message: StatusMessage | None = None
        self._more_key = "" if on_touch_screen() else more_key

    @property
    def is_cut_short(self) -> bool:
        return self.display and 0 < self.size.height < len(self._wrapped())

    def show(self, message: StatusMessage | None) -> None:
        if message != self.message:
            height_before, self.message = len(self._wrapped()), message
            self.refresh()
            if self.styles.auto_dimensions and len(self._wrapped()) != height_before:
                measure_again(self)

    def render(self) -> Content:
        lines = self._wrapped()
        if self.is_cut_short:
            width, height = self.size
            more = plain(_("… more {key}").format(key=self._more_key), "$accent")
            last = lines[height - 1].wrap(max(width - more.cell_length, 1))[0]
            lines[height - 1 :] = [last.rstrip() + more]
        return Content("\n").join(lines)

    def get_content_height(self, container: object, viewport: object, width: int) -> int:
        return len(self._wrapped(width))

    async def on_click(self) -> None:
        await self.run_action("app.message")

    def _wrapped(self, width: int = 0) -> list[Content]:
        if not self.message:
            return []
        style = _STYLES.get(self.message.tone, "$error")
        return list(_lines_of(self.message.text, style, max(width or self.size.width, 1)))


@lru_cache(maxsize=16)
def _lines_of(text: str, style: str, width: int) -> tuple[Content, ...]:
    """Wrap a text. It may be a long comment, and the footer asks after it at every update."""
    return tuple(line.rstrip() for line in plain(text, style).wrap(width))
