"""What the board asks before it saves, overwrites, resigns or is left."""

from collections.abc import Callable
from functools import partial

from core.table import refusals
from core.table.any_table import AnyTable
from core.table.request import Request
from tui.i18n import _
from tui.screens.base import BaseScreen
from tui.wording.errors import word_as_clause
from tui.wording.games import word_slot
from tui.wording.players import word_side
from tui.wording.times import word_duration
from tui.wording.turns import word_decision, word_draw_offer, word_instruction


def ask_for_slot(screen: BaseScreen, table: AnyTable) -> None:
    from tui.dialogs.choice import Choice, ChoiceDialog  # Later than the first frame.

    slots, choices = table.slots.all(), []
    for slot in slots:
        content, age = word_slot(slot)
        choices.append(Choice(slot.number, content, str(slot.number), age))
    first_empty = next((index for index, slot in enumerate(slots) if slot.is_empty), 0)
    dialog = ChoiceDialog(_("Save to which slot?"), choices, highlighted=first_empty)
    screen.ask(dialog, partial(_save, screen, table))


def ask_for_decision(screen: BaseScreen, table: AnyTable) -> None:
    """List all the decisions, where the panel has no room for their buttons."""
    from tui.dialogs.choice import Choice, ChoiceDialog  # Later than the first frame.

    game = table.state.game
    choices = [Choice(action, word_decision(game, action)) for action in game.position.decisions]
    screen.ask(ChoiceDialog(_("Choose"), choices, word_instruction(game)), table.play)


def ask_to_resign(screen: BaseScreen, table: AnyTable) -> None:
    seat, game = table.resigning_seat, table.state.game
    colour = game.colour_of(seat)
    text = _("{loser} gives up, and {winner} wins. This cannot be undone.").format(
        loser=word_side(colour, game), winner=word_side(colour.opponent, game)
    )
    _confirm(screen, _("Resign?"), text, _("Yes, resign"), partial(table.resign, seat))


def ask_for_draw(screen: BaseScreen, table: AnyTable) -> None:
    if not table.state.remote_status:
        text = word_draw_offer(table.state.game)
        _confirm(screen, _("A draw?"), text, _("Yes, a draw"), table.agree_draw)
    elif table.state.asked_of_me is Request.DRAW:
        ask_to_end_in_a_draw(screen, table.agree_draw)
    else:
        text = _("It stands until the next move.")
        _confirm(screen, _("Offer a draw?"), text, _("Yes, offer it"), table.agree_draw)


def ask_to_end_in_a_draw(screen: BaseScreen, then: Callable[[], None]) -> None:
    _confirm(screen, _("A draw?"), _("This ends the game in a draw."), _("Yes, a draw"), then)


def ask_before_leaving(screen: BaseScreen, table: AnyTable, leave: Callable[[], None]) -> None:
    """Call `leave`, after a question if that could cost the game."""
    state, remote = table.state, table.state.remote_status
    if remote and remote.return_time and not (remote.away or refusals.to_resigning(state)):
        text = _("The game goes on. You lose it unless you are back within {duration}.")
        text = text.format(duration=word_duration(remote.return_time))
        _confirm(screen, _("Leave the table?"), text, _("Yes, leave"), leave)
    elif state.unsaved:
        text = _(
            "This game could not be saved: {reason}. If you leave it, saving is tried again "
            "later. Failing that, quitting prints its moves."
        ).format(reason=word_as_clause(state.unsaved))
        _confirm(screen, _("Leave the game unsaved?"), text, _("Yes, leave it"), leave)
    else:
        leave()


def _save(screen: BaseScreen, table: AnyTable, number: int) -> None:
    slot, save = table.slots.read(number), partial(table.save_to_slot, number)
    if slot.is_empty:
        save()
        return
    content, age = word_slot(slot)
    text = _("It holds {game}, saved {when}.").format(game=content, when=age)
    if slot.problem:
        text = _("It holds a file that cannot be read, which will be kept under another name.")
    title = _("Overwrite slot {number}?").format(number=number)
    _confirm(screen, title, text, _("Yes, overwrite"), save)


def _confirm(screen: BaseScreen, title: str, text: str, yes: str, then: Callable[[], None]) -> None:
    from tui.dialogs.confirm import ConfirmDialog

    screen.ask(ConfirmDialog(title, text, yes), lambda _yes: then())
