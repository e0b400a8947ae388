"""The library screen's commands on the chosen game or study."""

from core.errors import StonehallError
from core.records.record import Record
from core.storage.studies.summary import StudySummary
from tui.i18n import _
from tui.library.summaries import Summary
from tui.screens.library.display import LibraryScreenBase
from tui.wording.errors import word_error
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.text import join_sentences


class RowCommands(LibraryScreenBase):
    def come_back(self) -> None:
        """Show the library again as it is now."""
        self.app.show_library(self.selection)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        chosen = self.selection.chosen
        is_study = isinstance(chosen, StudySummary)
        is_at_position = self.selection.filters.games.reached is not None
        opens = is_study or is_at_position or not self.app.has_engines
        if action in ("title", "practise"):
            return is_study
        if action in ("open", "review") and opens != (action == "open"):
            return False
        if action in ("open", "review", "export", "copy_record"):
            return True if chosen else None
        if action == "delete":
            return True if chosen and not chosen.is_deleted else None
        if action == "take_back":
            return True if self._to_bring_back() else None
        return True

    def explain_refusal(self, action: str) -> None:
        chosen = self.selection.chosen
        if action == "take_back":
            text = _("Deleted games are under Deleted, in the third filter.")
            self.say(StatusMessage(text, Tone.PLAIN))
        elif action == "delete" and isinstance(chosen, StudySummary):
            self._say_how_to_undo(_("This study is deleted. To bring it back, use {key}."))
        elif action == "delete" and chosen:
            self._say_how_to_undo(_("This game is deleted already. To bring it back, use {key}."))

    async def on_game_table_opened(self) -> None:
        await self.run_action("open" if self.check_action("open", ()) else "review")

    def action_review(self) -> None:
        record = self._readable_record()
        if record:
            self.app.open_review(record, self.come_back)

    def action_open(self) -> None:
        """Open the study, or the game: at the position that the filter asks for, if any."""
        try:
            if not isinstance(self.selection.chosen, StudySummary):
                self._open_game()
                return
            study = self._study_in_use()
            if study:
                self.app.open_study(*self.selection.studies.open(study), self.come_back)
        except StonehallError as error:
            self.say(StatusMessage(word_error(error)))

    def action_practise(self) -> None:
        study = self._study_in_use()
        if study:
            self.app.practise_study(study.id, self.come_back)

    def action_title(self) -> None:
        from tui.dialogs.prompt import PromptDialog

        study = self._study_in_use()
        if not study:
            return

        def rename(title: str) -> None:
            self.selection.studies.rename(study, title)
            self.selection.scan_studies()
            self.selection.refresh(showing=study)
            self.update_view()

        text = _("The study's name in the library.")
        self.app.push_screen(PromptDialog(_("Title"), text, rename, study.title))

    def action_export(self) -> None:
        from tui.screens.sharing import ask_to_export, ask_to_export_study

        chosen = self.selection.chosen
        if isinstance(chosen, StudySummary):
            if not self.app.may_study(chosen.rules):
                return
            try:
                ask_to_export_study(self, self.selection.studies.read(chosen))
            except StonehallError as error:
                self.say(StatusMessage(word_error(error)))
            return
        record = self._readable_record()
        if record and self.app.may_study(record.game.rules):
            ask_to_export(self, record)

    def action_copy_record(self) -> None:
        from tui.screens.sharing import copy_moves

        record = self._readable_record()
        if record and self.app.may_study(record.game.rules):
            copy_moves(self, record.game)

    def action_delete(self) -> None:
        chosen = self.selection.chosen
        assert chosen
        try:
            self.selection.delete(chosen)
        except StonehallError as error:
            self.say(StatusMessage(word_error(error)))
            return
        text = _(
            "Game deleted. To bring it back, use {key}. Later it is under Deleted, in the third "
            "filter."
        )
        if isinstance(chosen, StudySummary):
            text = _(
                "Study deleted. To bring it back, use {key}. Later it is under Deleted, in the "
                "third filter."
            )
        self._say_how_to_undo(text)

    def action_take_back(self) -> None:
        deleted = self._to_bring_back()
        assert deleted
        try:
            self.selection.restore(deleted)
        except StonehallError as error:
            self.say(StatusMessage(word_error(error)))
        else:
            self.say(StatusMessage(_("It is back."), Tone.SUCCESS))

    def _open_game(self) -> None:
        from core.explorer.explorer import study_at
        from tui.wording.explorer import word_turned

        record, reached = self._readable_record(), self.selection.filters.games.reached
        if record and reached:
            document = study_at(record, reached.position, self.selection.orientation)
            text = join_sentences(
                _("→ follows this game. Esc leads back to the library."),
                word_turned(document, self.selection.orientation),
            )
            self.app.open_study(document, None, self.come_back, StatusMessage(text, Tone.PLAIN))
        elif record:
            self.app.open_review(record, self.come_back)

    def _say_how_to_undo(self, text: str) -> None:
        key = self.preferences.key_or_menu("take_back")
        self.say(StatusMessage(text.format(key=key), Tone.PLAIN))

    def _readable_record(self) -> Record | None:
        """Return the chosen game, or say why it cannot be read."""
        record = self.record
        if isinstance(record, StonehallError):
            self.say(StatusMessage(word_error(record)))
            return None
        return record

    def _study_in_use(self) -> StudySummary | None:
        """Return the chosen study, or say that it has to be brought back first."""
        study = self.selection.chosen
        if not isinstance(study, StudySummary):
            return None  # The rows have changed since the key was pressed.
        if not study.is_deleted:
            return study
        self._say_how_to_undo(_("This study is deleted. To bring it back, use {key}."))
        return None

    def _to_bring_back(self) -> Summary | None:
        chosen = self.selection.chosen
        return chosen if chosen and chosen.is_deleted else self.selection.deletions.latest
