"""What the board asks before it saves, overwrites, resigns or abandons."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import App

from core.table.any_table import AnyTable
from core.table.request import Request
from tui.screens.dialogs import CANCEL, Question
from tui.widgets.commands import Command
from tui.wording.errors import word_as_clause
from tui.wording.games import word_slot
from tui.wording.players import word_side
from tui.wording.times import word_duration
from tui.wording.turns import word_draw_offer


def ask_for_slot(app: App[Any], table: AnyTable) -> None:
    answers = []
    for slot in table.slots.all():
        content, since = word_slot(slot)
        save = partial(_save, app, table, slot.number)
        answers.append(Command(str(slot.number), content, save, since))
    empty = (index for index, slot in enumerate(table.slots.all()) if slot.is_empty)
    app.push_screen(Question("Save to which slot?", "", [*answers, CANCEL], chosen=next(empty, 0)))


def ask_to_resign(app: App[Any], table: AnyTable) -> None:
    seat = table.resigning_seat
    colour = table.state.game.colour_of(seat)
    loser, winner = (word_side(side, table.state.game) for side in (colour, colour.opponent))
    text = f"{loser} gives up, and {winner} wins. This cannot be undone."
    _confirm(app, "Resign?", text, "resign", partial(table.resign, seat))


def ask_for_draw(app: App[Any], table: AnyTable) -> None:
    if not table.state.remote_status:
        _confirm(app, "A draw?", word_draw_offer(table.state.game), "a draw", table.agree_draw)
    elif table.state.asked_of_me is Request.DRAW:
        ask_to_end_in_a_draw(app, table.agree_draw)
    else:
        _confirm(
            app, "Offer a draw?", "It stands until the next move.", "offer it", table.agree_draw
        )


def ask_to_walk_away(app: App[Any], seconds: float, then: Callable[[], None]) -> None:
    text = f"The game goes on. You lose it unless you are back within {word_duration(seconds)}."
    _confirm(app, "Leave the table?", text, "leave", then)


def ask_to_end_in_a_draw(app: App[Any], then: Callable[[], None]) -> None:
    _confirm(app, "A draw?", "This ends the game in a draw.", "a draw", then)


def ask_to_abandon(app: App[Any], table: AnyTable, then: Callable[[], None]) -> None:
    assert table.state.unsaved
    text = (
        f"This game could not be saved: {word_as_clause(table.state.unsaved)}. "
        "If you leave it, saving is tried again later. Failing that, quitting prints its moves."
    )
    _confirm(app, "Leave the game unsaved?", text, "leave it", then)


def _save(app: App[Any], table: AnyTable, number: int) -> None:
    slot = table.slots.read(number)
    save = partial(table.save_to_slot, number)
    if slot.is_empty:
        save()
        return
    content, since = word_slot(slot)
    text = f"It holds {content}, saved {since}."
    if slot.problem:
        text = "It holds a file that cannot be read, which will be kept under another name."
    _confirm(app, f"Overwrite slot {number}?", text, "overwrite", save)


def _confirm(app: App[Any], title: str, text: str, action: str, do: Callable[[], None]) -> None:
    answers = [Command("y", f"Yes, {action}", do), Command("n", "No", lambda: None)]
    app.push_screen(Question(title, text, answers, chosen=1))
