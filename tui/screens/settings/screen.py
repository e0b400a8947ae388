"""The settings screen. A change shows at once, and is written to the file at once."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.geometry import Size

from core.storage.settings.keys import Value
from tui.i18n import N_, _
from tui.screens.base import BaseScreen
from tui.screens.board.commands import MUSIC_BINDING
from tui.screens.settings.fields import settings_fields
from tui.screens.settings.preview import SettingsPreview
from tui.terminal.keymap import command, key_name
from tui.widgets.buttons import ButtonRow, ButtonSpec
from tui.widgets.form import Form
from tui.wording.status_message import StatusMessage, Tone

_FORM = Size(32, 15)
_AROUND = Size(3, 4)  # The gap and the margins; header, message and footer.
_WIDEST_PREVIEW = 60


class SettingsScreen(BaseScreen):
    OFFERS_SETTINGS = False
    AUTO_FOCUS = "Picker"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "done", N_("Done"), tooltip=N_("Go back; Esc does too")),
        Binding("escape", "done", show=False),
        command("undo", N_("Undo all"), N_("Put back all that was changed here"), show=True),
        MUSIC_BINDING,
        Binding("up", "app.focus_previous", show=False),
        Binding(
            "down", "app.focus_next", show=False, key_display="↑ ↓", tooltip=N_("Choose a setting")
        ),
    ]
    DEFAULT_CSS = """
    SettingsScreen {
        #body { align: center middle; }
        #form { width: 32; max-width: 100%; height: 15; max-height: 100%; margin-right: 2; }
        #fields { overflow-y: auto; }
        &.roomy #form { height: 28; padding-top: 1; }
        &.roomy Form { grid-gutter: 1 0; }
        &.stacked #body { layout: vertical; }
        &.stacked #form { margin: 0; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        fields = settings_fields(self.preferences, self.app.traits, self.app.has_engines)
        self._form, self._preview = Form(fields), SettingsPreview(self.preferences)
        self._at_first = {
            field.name: self.preferences.settings.value(field.name) for field in fields
        }

    def heading(self) -> str:
        return _("Settings")

    def message(self) -> StatusMessage | None:
        field = self._form.focused_field
        return self.status or (StatusMessage(field.about, Tone.PLAIN) if field else None)

    def help_text(self) -> list[str]:
        paragraphs = [_("A change is saved at once.")]
        if not self.app.HAS_LOBBY:
            paragraphs.append(
                _(
                    "The settings file has more, such as the keys: 'stonehall config show' lists "
                    "them, and 'stonehall config set' changes them."
                )
            )
        return paragraphs

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="body"):
            with Vertical(id="form"):
                with Vertical(id="fields"):
                    yield self._form
                yield ButtonRow(self._buttons(), can_focus=False)
            yield self._preview

    def sizes_needed(self) -> list[Size]:
        return [Size(30, 10)]

    def fit_to(self, window: Size) -> None:
        room = window - _AROUND - Size(_FORM.width, 0)
        is_beside = self._preview.fits_in(room)
        if not is_beside:
            room = window - Size(0, _AROUND.height + _FORM.height)
        self._preview.fit(Size(min(room.width, _WIDEST_PREVIEW), room.height))
        self._preview.display = self._preview.fits_in(room)
        self.set_class(not is_beside, "stacked")
        self.set_class(is_beside and room.height >= 2 * _FORM.height - 2, "roomy")

    def update_body(self) -> None:
        self._form.show(settings_fields(self.preferences, self.app.traits, self.app.has_engines))
        self.query_one(ButtonRow).show(self._buttons())
        self._preview.paint()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "undo":
            return True if self._changed_values() else None
        return action != "music" or self.preferences.has_music

    def explain_refusal(self, action: str) -> None:
        if action == "undo":
            self.say(StatusMessage(_("Nothing to undo: nothing has been changed."), Tone.REFUSAL))

    def on_descendant_focus(self) -> None:
        """Let the music be heard while it is being set."""
        field = self._form.focused_field
        is_music = field is not None and field.name.startswith("music.")
        if self.is_active:
            self.preferences.allow_music(is_music or self.app.table is not None)
        self.status = None
        self.update_view()

    def on_form_changed(self, event: Form.Changed) -> None:
        self.status = None
        self.preferences.change({event.field.name: event.result})
        if event.field.name in ("play.pace", "display.animation"):
            self._preview.replay()

    def action_done(self) -> None:
        self.app.close_screens_above(self.app.main_screens[0])

    def action_undo(self) -> None:
        self.status = None
        self.preferences.change(self._changed_values())
        # Worded only now, since the language may be among what was put back.
        self.say(self.status or StatusMessage(_("All is as it was."), Tone.PLAIN))

    def action_music(self) -> None:
        self.preferences.toggle_music()

    def _buttons(self) -> list[ButtonSpec]:
        return [
            ButtonSpec(_("Done"), "done", key_name("enter"), primary=True),
            ButtonSpec(_("Undo all"), "undo", self.preferences.key_of("undo")),
        ]

    def _changed_values(self) -> dict[str, Value]:
        """Return the first values of the settings that have been changed here."""
        settings = self.preferences.settings
        return {key: value for key, value in self._at_first.items() if settings.value(key) != value}
