"""The command line's group of subcommands. Each is a module here, imported only when it is run.

Their help is translated as they are imported, so the language must be set before that.
"""

from importlib import import_module

import click

from core.errors import N_, Phrase, StonehallError
from tui.cli.click_texts import translate_click
from tui.cli.help import help_text
from tui.cli.output import plain_option
from tui.i18n import _

COMMANDS = (
    "play",
    "show",
    "best",
    "analyse",
    "solve",
    "match",
    "review",
    "study",
    "explore",
    "learn",
    "puzzles",
    "convert",
    "library",
    "engine",
    "web",
    "serve",
    "hall",
    "saves",
    "config",
)

translate_click()  # Before the options below are made.


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        from core.rules.names import choose_name

        name = choose_name(cmd_name, COMMANDS, Phrase(N_("a command")))
        command: click.Command = getattr(import_module(f"tui.cli.{name}"), name)
        return command


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    help=help_text(
        _(
            "Board games in the terminal. With no command, it offers your unfinished game or a "
            "new one."
        ),
        examples=[
            "stonehall",
            "stonehall play reversi --white search-3",
            'stonehall best reversi --moves "f5 d6" --strategy search-3',
            "stonehall match reversi search-3 search-1 --games 20",
        ],
    ),
)
@click.version_option(
    package_name="stonehall", prog_name="stonehall", message="%(prog)s %(version)s"
)
@plain_option
@click.pass_context
def stonehall(context: click.Context, plain: bool) -> None:
    if context.invoked_subcommand is None:
        from tui.cli.launch import launch_default

        launch_default(plain)
    elif plain:
        raise click.UsageError(_("--plain goes after the game, as in: play reversi --plain."))


def run_command() -> int:
    """Run what the arguments say, and return its status. Bad usage raises `StonehallError`."""
    try:
        return stonehall.main(prog_name="stonehall", standalone_mode=False) or 0
    except click.ClickException as error:
        message = error.format_message()
        if isinstance(error, click.MissingParameter):  # Click adds the full stop untranslated.
            message = _("{clause}.").format(clause=message.removesuffix("."))
        if isinstance(error, click.UsageError) and error.ctx:
            text = _("{message} See '{command} --help'.")
            message = text.format(message=message, command=error.ctx.command_path)
        raise StonehallError(message) from None
    except click.Abort:
        raise KeyboardInterrupt from None
