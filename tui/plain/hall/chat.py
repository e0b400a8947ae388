"""Speaking in the lobby or at a table, and muting a member."""

from core.errors import N_, StonehallError
from core.hall.reasons import ChatRefusal
from tui.i18n import _
from tui.plain.hall import narration
from tui.plain.hall.context import HallContext
from tui.plain.study.command_table import TextCommand, read_number
from tui.wording.text import join_list

_USUALLY_REPEATED, _MOST_REPEATED = 10, 200


async def _say(context: HallContext, text: str) -> None:
    await context.client.chat.say(context.room, text)


def _chat(context: HallContext, number: str) -> None:
    count = read_number(number, 1, _MOST_REPEATED) if number else _USUALLY_REPEATED
    client = context.client
    lines = client.chat.lines_in(context.room)[-count:]
    for line in lines:
        context.tell(*narration.chat_rows(line, client.name))
    if client.chat.is_closed:
        raise StonehallError(ChatRefusal.LOBBY_CLOSED())
    if not lines:
        context.tell(_("Nothing has been said here."))


async def _mute(context: HallContext, name: str) -> None:
    if name:
        await context.client.chat.set_muted(name, True)
    _tell_muted(context)


async def _unmute(context: HallContext, name: str) -> None:
    await context.client.chat.set_muted(name, False)
    _tell_muted(context)


def _tell_muted(context: HallContext) -> None:
    names = context.client.personal.muted
    text = _("You get neither chat nor challenges from {names}. They are not told.")
    context.tell(text.format(names=join_list(names)) if names else _("You have muted nobody."))


COMMANDS = {
    "say": TextCommand(N_("say a line, in the lobby or at your table."), _say, N_("TEXT")),
    "chat": TextCommand(N_("repeat the last ten lines, or so many."), _chat, "[N]"),
    "mute": TextCommand(
        N_("hide a member's chat and challenges, or list whom you mute."), _mute, N_("[NAME]")
    ),
    "unmute": TextCommand(N_("hear that member again."), _unmute, N_("NAME")),
}
