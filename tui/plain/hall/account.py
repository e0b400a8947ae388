"""A guest's own name, and their SSH keys and browsers."""

from core.errors import N_, ReasonCode, StonehallError
from tui.i18n import _
from tui.plain import questions
from tui.plain.command_words import word_command
from tui.plain.hall.context import HallContext
from tui.plain.study.command_table import TextCommand
from tui.wording.text import join_sentences


class BadKey(ReasonCode):
    NOT_REMOVABLE = N_("That key is the one in use, or has been removed already.")


def _name(context: HallContext, wish: str) -> None:
    if wish:
        context.client.rename(wish)
    else:
        context.tell(_("You are here as {name}.").format(name=context.client.name))


async def _keys(context: HallContext) -> None:
    context.client.ask_for_keys()
    await context.client.catch_up()
    context.tell(_("Type enrol to add another computer's key, or remove and a key's number."))


async def _remove(context: HallContext, number: str) -> None:
    id = context.key_numbers.read(number, word_command("keys"))
    key = next((key for key in context.other_keys if key.id == id), None)
    if not key:
        raise StonehallError(BadKey.NOT_REMOVABLE())
    warning = _("{fingerprint} will no longer let you in. A visit with it ends at once.")
    question = join_sentences(warning.format(fingerprint=key.fingerprint), _("Remove this key?"))
    if await questions.agrees(context.keyboard, context.narrator, question):
        context.client.remove_key(key.id)
    else:
        context.tell(_("The key is kept."))


COMMANDS = {
    "name": TextCommand(N_("change your name, or hear it."), _name, N_("[NAME]")),
    "keys": TextCommand(N_("list your SSH keys and browsers."), _keys),
    "enrol": TextCommand(
        N_("get the line that adds another computer's key."),
        lambda context: context.client.ask_for_key_code(),
    ),
    "remove": TextCommand(N_("remove one of your keys."), _remove, "N"),
}
