"""`stonehall puzzles`."""

from typing import TYPE_CHECKING

import click

from core.coach.theme import Theme
from core.errors import N_, Phrase, StonehallError
from core.files.folders import Folders
from core.learn.puzzle import Puzzle
from core.learn.puzzle_set import puzzles_of
from core.rules.games import game_named
from core.rules.names import choose_name
from core.rules.notation import write_action, write_position
from core.storage.user_data import UserData
from tui.cli.help import help_text
from tui.cli.launch import is_dumb_terminal, launch, launch_plain_learn
from tui.cli.output import json_option, plain_option, say, say_json
from tui.cli.positions import Answer
from tui.cli.reasons import BadUsage
from tui.i18n import _
from tui.language import follow_settings
from tui.wording.status_message import StatusMessage

if TYPE_CHECKING:
    from tui.app import StonehallApp


@click.command(
    short_help=_("Solve or list a game's puzzles."),
    help=help_text(
        _("Open the puzzles of GAME, chosen by your rating."),
        _(
            "With --list, print a line for each puzzle, the easiest first: its position, and "
            "after a semicolon its id, rating, goal, theme and every right first move."
        ),
        _("A rating is an estimate, from which levels solve the puzzle."),
        examples=[
            "stonehall puzzles reversi --list --theme parity",
            "stonehall puzzles renju --list --json",
        ],
    ),
)
@click.argument("game")
@click.option("--list", "as_list", is_flag=True, help=_("Print the puzzles."))
@click.option("--theme", metavar="NAME", help=_("Only those of one theme, such as corners."))
@json_option
@plain_option
def puzzles(game: str, as_list: bool, theme: str | None, as_json: bool, plain: bool) -> None:
    rules = game_named(game)
    puzzle_set = puzzles_of(rules.name)
    entries = puzzle_set.entries
    if not entries:
        raise StonehallError(BadUsage.NO_PUZZLES(game=rules.title))
    chosen = None
    if theme is not None:
        themes = sorted({entry.theme.value for entry in entries})
        chosen = Theme(choose_name(theme, themes, Phrase(N_("a theme of these puzzles"))))
        entries = tuple(entry for entry in entries if entry.theme is chosen)
    if not (as_list or as_json):
        _open_puzzles(rules.name, chosen, plain or is_dumb_terminal())
        return
    for entry in entries:
        answer = _describe(puzzle_set.puzzle(entry.id))
        if as_json:
            say_json(answer.data)
        else:
            say(answer.text)


def _open_puzzles(game: str, theme: Theme | None, plain: bool) -> None:
    """Start a front end at a puzzle."""

    def open_first_screen(app: "StonehallApp", status: StatusMessage | None) -> None:
        learn_service = app.learn_service
        app.open_training(
            learn_service.by_theme(game, theme) if theme else learn_service.rated(game), status
        )

    user_data = UserData(Folders.of_user())
    follow_settings(user_data.settings)
    if plain:
        launch_plain_learn(user_data, game, f"theme {theme.value}" if theme else "puzzles")
    else:
        launch(user_data, open_first_screen)


def _describe(puzzle: Puzzle) -> Answer:
    grid, goal, theme = puzzle.rules.grid, puzzle.goal.value, puzzle.theme.value
    position = write_position(grid, puzzle.start)
    solutions = [write_action(grid, action) for action in puzzle.solution.right_moves]
    return Answer(
        f"{position} ; {puzzle.id} {puzzle.rating} {goal} {theme} {' '.join(solutions)}",
        {
            "id": puzzle.id,
            "position": position,
            "options": dict(puzzle.rules.chosen),
            "goal": goal,
            "theme": theme,
            "rating": puzzle.rating,
            "solutions": solutions,
        },
    )
