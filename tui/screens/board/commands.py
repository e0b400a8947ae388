"""The board's commands: their keys, when each applies, and which are buttons too."""

from collections.abc import Callable

from textual.binding import Binding, BindingType

from core.game.setup import Mode
from core.players.catalogue import has_engine
from core.table import refusals
from core.table.events import TableState
from core.table.notices import Notice
from tui.i18n import N_, _, pgettext
from tui.terminal.keymap import command, key_name
from tui.widgets.board.surfaces import PAINTERS
from tui.widgets.buttons import ButtonSpec
from tui.wording.turns import word_decision

#: A compact panel has one row for buttons. It holds so many numbers, or fewer and More.
_MOST_IN_A_ROW, _BESIDE_MORE = 8, 5

MUSIC_BINDING = command("music", N_("Music"), N_("Pause the music, or let it go on"))
# Where one key has two bindings, at most one of them applies at a time.
BOARD_BINDINGS: list[BindingType] = [
    command("undo", N_("Undo"), N_("Take back your last move, and the reply"), show=True),
    command("undo", N_("Undo"), N_("Ask to take your move back"), action="ask_undo", show=True),
    command("save", N_("Save"), N_("Save to one of three slots"), show=True),
    command("restart", N_("Restart"), N_("Leave for another game"), show=True),
    command("restart", N_("Lobby"), N_("Leave for another game"), action="lobby", show=True),
    command("markers", N_("Markers"), N_("Show or hide legal moves"), show=True),
    command("hint", N_("Hint"), N_("Show the best move"), show=True),
    command("values", N_("Values"), N_("Show what each move is worth, or do not"), show=True),
    command("line", N_("Line"), N_("Show or hide the engine's line")),
    command("numbers", N_("Numbers"), N_("Number the stones, or do not")),
    command("run", N_("Run"), N_("Let the computers play on, or pause them")),
    command("resign", N_("Resign"), N_("Give the game up")),
    command("draw", N_("Draw"), N_("Offer the other person a draw")),
    command("decline", N_("Decline"), N_("Say no to the other player")),
    command("decline", N_("Play on"), N_("Let your move stand"), action="keep_move"),
    command("rematch", N_("Rematch"), N_("Play again, with the same players")),
    command("review", N_("Review"), N_("Find the mistakes, and retry them")),
    command("review", N_("Study"), N_("Put it on the study board"), action="study_game"),
    command("copy", N_("Copy moves"), N_("Put them on the clipboard")),
    MUSIC_BINDING,
    Binding("pageup", "look(-1)", show=False, tooltip=N_("Look back; the wheel does too")),
    Binding("pagedown", "look(1)", show=False, tooltip=N_("Look forward again")),
    Binding("home", "look_at(0)", show=False),
    Binding("escape", "return_to_game", show=False, tooltip=N_("Stop looking back")),
    Binding("end", "return_to_game", show=False),
]
_REFUSALS: dict[str, Callable[[TableState], Notice | None]] = {
    "undo": refusals.to_undoing,
    "ask_undo": refusals.to_undoing,
    "save": refusals.to_saving,
    "hint": refusals.to_hinting,
    "values": refusals.to_advising,
    "resign": refusals.to_resigning,
    "draw": refusals.to_drawing,
}


def refusal_of(action: str, state: TableState) -> Notice | None:
    """Return why the table would refuse an action now, if it would."""
    return _REFUSALS[action](state) if action in _REFUSALS else None


def is_offered(action: str, state: TableState, has_engines: bool) -> bool:
    """Return whether this game has the action at all. One that it has may still be refused."""
    game, is_remote = state.game, state.remote_status is not None
    match action:
        case "undo" | "save" | "restart":
            return not is_remote
        case "ask_undo":
            return is_remote and not game.setup.is_watched
        case "lobby":
            return is_remote
        case "hint" | "values" | "line":
            return has_engines and has_engine(game.rules) and not is_remote
        case "numbers":
            return PAINTERS[game.rules.surface].numbers_stones
        case "run":
            return game.setup.mode is Mode.COMPUTERS and has_engines and not game.outcome
        case "decline":
            return state.asked_of_me is not None
        case "keep_move":
            return state.waits_for_coach
        case "rematch":
            return game.outcome is not None and not (game.setup.is_watched or state.lacks_engine)
        case "review":
            return game.outcome is not None and has_engines
        case "study_game":
            return game.outcome is not None and not has_engines
    return True


def buttons_for(
    state: TableState,
    typed: str,
    looking_back: bool,
    key_of: Callable[[str], str],
    compact: bool,
    has_engines: bool,
) -> list[ButtonSpec]:
    """Return the buttons for what is to be done now. `typed` may name a decision."""
    game = state.game
    leave = ButtonSpec(_("New game"), "restart", key_of("restart"))
    if state.remote_status:
        leave = ButtonSpec(_("Lobby"), "lobby", key_of("restart"))
    if looking_back:
        return [ButtonSpec(_("Back to the game"), "return_to_game", key_name("escape"))]
    if state.taken_over:
        return [leave._replace(label=_("Restart"))]
    play_on = ButtonSpec(_("Play on"), "keep_move", key_of("decline"))
    if state.blunder:
        take_back = ButtonSpec(_("Take it back"), "undo", key_of("undo"), primary=True)
        return [take_back, play_on._replace(label=_("Let it stand")) if game.outcome else play_on]
    if state.checking and (state.advice.compiling or game.outcome):
        return [play_on._replace(label=_("Do not wait for the coach"))]
    if state.asked_of_me:
        asked = state.asked_of_me.name.lower()  # Each is also the name of the command that agrees.
        decline = ButtonSpec(_("Decline"), "decline", key_of("decline"))
        return [ButtonSpec(_("Agree"), "agree", key_of(asked)), decline]
    if game.outcome:
        rematch = ButtonSpec(_("Rematch"), "rematch", key_of("rematch"), primary=True)
        review = ButtonSpec(_("Review"), "review", key_of("review"), primary=True)
        if not has_engines:
            review = review._replace(label=_("Study"), action="study_game")
        has_rematch = is_offered("rematch", state, has_engines)
        return [rematch, review, leave] if has_rematch else [review, leave]
    if game.setup.is_watched or state.lacks_engine:
        return [leave]
    if game.setup.mode is Mode.COMPUTERS:
        run = pgettext("button", "Pause") if state.running else _("Run")
        return [ButtonSpec(run, "run", key_of("run")), ButtonSpec(_("Next move"), "step")]
    decisions = game.position.decisions if game.player_to_move.is_person else ()
    labels = [word_decision(game, decision) for decision in decisions]
    if not compact and len(labels) > _MOST_IN_A_ROW:  # So that the numbers stand in columns.
        labels = [label.rjust(2) for label in labels]
    buttons = [
        ButtonSpec(labels[index], f"decide({index})", is_default=decision.word == typed)
        for index, decision in enumerate(decisions)
    ]
    if compact and len(buttons) > _MOST_IN_A_ROW:
        buttons[_BESIDE_MORE:] = [ButtonSpec(pgettext("button", "More"), "more_decisions")]
    if state.stalled:
        buttons.append(ButtonSpec(_("Ask again"), "step"))
    # While a decision is all there is to make, its buttons stand alone.
    if game.position.legal_points or not buttons:
        buttons.append(ButtonSpec(_("Resign"), "resign", key_of("resign")))
    return buttons
