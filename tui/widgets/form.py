"""A column of labelled pickers."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from core.errors import StonehallError
from tui.i18n import N_, _
from tui.terminal.environment import on_touch_screen
from tui.terminal.keymap import command
from tui.widgets.picker import Picker, PickerOption
from tui.widgets.text import TextLabel, plain

_OTHER = object()  # The value of the option that asks for a value to be typed.


class Field(NamedTuple):
    name: str
    label: str
    options: Sequence[PickerOption]
    value: Hashable
    #: Makes what the form posts out of a chosen or typed value. It may raise `StonehallError`.
    read: Callable[[Any], object] = lambda value: value
    #: A line on the present value, for a screen to show.
    about: str = ""
    #: A line under the field. It takes no room while it is empty.
    note: str | None = None
    disabled: bool = False
    #: What to ask for, if values besides the options can be typed.
    question: str = ""


class _Note(TextLabel):
    """A line under a field, across both columns."""

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """Measure across the whole form. Textual's grid gives the width of only one column."""
        room = container.width - self.styles.gutter.width
        return super().get_content_height(container, viewport, room)


class Form(Widget):
    BINDINGS: ClassVar[list[BindingType]] = [
        command("other_value", N_("Other value"), N_("Type a value that is not in the list"))
    ]
    DEFAULT_CSS = """
    Form {
        layout: grid;
        grid-size: 2;
        grid-columns: auto 1fr;
        grid-rows: auto;
        height: auto;

        &.touch { grid-gutter: 1 0; }
        & > .label { width: auto; min-width: 8; padding-right: 1; color: $text-muted; }
        & > .note { column-span: 2; min-height: 2; padding-left: 9; color: $text-muted; }
    }
    """

    @dataclass
    class Changed(Message):
        field: Field
        #: What the field's `read` has returned.
        result: Any

    @dataclass
    class Refused(Message):
        error: StonehallError

    def __init__(self, fields: Sequence[Field], id: str | None = None) -> None:
        super().__init__(id=id, classes="touch" if on_touch_screen() else "")
        self._fields = {field.name: field for field in fields}

    @property
    def focused_field(self) -> Field | None:
        for picker in self.query_children(Picker):
            if picker is self.screen.focused:
                return self._fields.get(picker.name or "")
        return None

    def compose(self) -> ComposeResult:
        for field in self._fields.values():
            yield TextLabel(plain(field.label), id=f"{_id_of(field)}-label", classes="label")
            yield Picker(_options(field), field.value, field.name, field.disabled)
            if field.note is not None:
                yield _Note(plain(field.note), id=f"{_id_of(field)}-note", classes="note")

    def show(self, fields: Sequence[Field]) -> None:
        """Show these fields. The focus stays on its field, if that is still among them."""
        self._fields = {field.name: field for field in fields}
        pickers = self.query_children(Picker)
        if [picker.name for picker in pickers] != list(self._fields):
            self.call_later(self._replace_pickers)
            return
        for picker, field in zip(pickers, fields, strict=True):
            self.query_one(f"#{_id_of(field)}-label", TextLabel).show(plain(field.label))
            picker.show(_options(field), field.value)
            picker.disabled = field.disabled
            if field.note is not None:
                note = self.query_one(f"#{_id_of(field)}-note", TextLabel)
                note.display = bool(field.note)
                note.show(plain(field.note))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        field = self.focused_field
        return action != "other_value" or bool(field and field.question)

    def on_picker_picked(self, event: Picker.Picked) -> None:
        event.stop()
        field = self._fields[event.picker.name or ""]
        if event.value is _OTHER:
            self._ask_for(field)
            return
        try:
            self.post_message(self.Changed(field, field.read(event.value)))
        except StonehallError as error:
            self.post_message(self.Refused(error))

    def action_other_value(self) -> None:
        if self.focused_field:
            self._ask_for(self.focused_field)

    def _ask_for(self, field: Field) -> None:
        from tui.dialogs.prompt import PromptDialog

        def typed(result: object | None) -> None:
            if result is not None:
                self.post_message(self.Changed(field, result))

        self.app.push_screen(PromptDialog(field.label, field.question, field.read), typed)

    async def _replace_pickers(self) -> None:
        focused = self.focused_field
        await self.recompose()
        for picker in self.query_children(Picker):
            if focused and picker.name == focused.name:
                self.screen.set_focus(picker)


def _options(field: Field) -> Sequence[PickerOption]:
    if not field.question:
        return field.options
    return [*field.options, PickerOption(plain(_("Other…")), _OTHER, only_in_list=True)]


def _id_of(field: Field) -> str:
    return field.name.replace(".", "-")
