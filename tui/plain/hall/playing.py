"""The commands at a table of the hall."""

from core.errors import N_, StonehallError
from tui.i18n import _
from tui.places import table_place
from tui.plain import commands
from tui.plain.activity import StudyGame, SwitchTo
from tui.plain.hall.context import HallContext
from tui.plain.study.command_table import TextCommand


def _as_in_any_game(name: str) -> TextCommand:
    command = commands.COMMANDS[name]
    return TextCommand(command.help, lambda context: command.run(context.at_table()))


def _study(context: HallContext) -> None:
    game = context.at_table().table.state.game
    refusal = context.client.refusal_to_study(game.rules)
    if refusal:
        raise StonehallError(refusal)
    raise SwitchTo(StudyGame(game))


def _link(context: HallContext) -> None:
    link = context.client.link_to(table_place(context.at_table().table.id))
    context.tell(link or _("This hall lets no browsers in, so its games have no links."))


COMMANDS = {
    **{
        name: _as_in_any_game(name)
        for name in ("board", "stones", "moves", "history", "markers", "rules", "resign")
    },
    "undo": TextCommand(
        N_("ask to take your last move back, or agree to the same request."),
        lambda context: context.at_table().table.undo(),
    ),
    "draw": TextCommand(
        N_("offer a draw, or agree to one."),
        lambda context: context.at_table().table.agree_draw(),
    ),
    "rematch": TextCommand(
        N_("ask for another game, or agree to one."),
        lambda context: context.at_table().table.ask_for_rematch(),
    ),
    "study": TextCommand(N_("leave the table, and go through the game."), _study),
    "link": TextCommand(N_("print a link for members to watch this game in a browser."), _link),
}
#: Those that the hall's games lack. They are not listed, and only say why not.
REFUSED = {
    "hint": _as_in_any_game("hint"),
    "save": TextCommand("", lambda context, slot: context.at_table().table.save_to_slot(1), "[N]"),
}
