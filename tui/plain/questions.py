"""Asking the user something."""

from core.rules.names import plain_form
from tui.cli.output import say
from tui.i18n import _
from tui.plain.commands import read_answer
from tui.plain.keyboard import Keyboard
from tui.plain.narrator import Narrator
from tui.wording.text import join_sentences

_END_OF_TEXT = "."


async def next_answer(keyboard: Keyboard, narrator: Narrator) -> str | None:
    """Prompt for a line and return it, but leave it to be taken."""
    while True:
        if keyboard.is_terminal:
            narrator.prompt()
        line = await keyboard.peek()
        narrator.line_entered()
        if not await keyboard.intercept():
            return line


async def next_line(keyboard: Keyboard, narrator: Narrator) -> str | None:
    """Return the next line as it was typed, or None at the end of the input."""
    await next_answer(keyboard, narrator)
    return None if await keyboard.take() is None else keyboard.as_typed


async def next_text(keyboard: Keyboard, narrator: Narrator) -> str | None:
    """Return the lines up to one with only a full stop. None if the input ends before any."""
    narrator.tell(_("Type the lines, and then a line with only a full stop."))
    lines: list[str] = []
    while True:
        line = await keyboard.take_as_typed()
        if line is None and not lines:
            return None
        if line is None or plain_form(line).strip() == _END_OF_TEXT:
            return "\n".join(lines)
        lines.append(line.rstrip())


async def agrees(keyboard: Keyboard, narrator: Narrator, question: str) -> bool:
    """Ask a question, and return whether the answer is yes.

    Any other line means no, and is then carried out, so that no question derails a script.
    """
    say(join_sentences(question, _("Type yes or no.")))
    answer = read_answer(await next_answer(keyboard, narrator))
    if answer is not None:
        await keyboard.take()
    return bool(answer)
