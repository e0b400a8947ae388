"""`stonehall puzzles`."""

import click

from core.errors import N_, Phrase, StonehallError
from core.learn.puzzle import Puzzle
from core.learn.puzzle_set import puzzles_of
from core.rules.games import game_named
from core.rules.names import choose_name
from core.rules.notation import write_action, write_position
from tui.cli.help import help_text
from tui.cli.output import json_option, say, say_json
from tui.cli.positions import Answer
from tui.cli.reasons import BadUsage
from tui.i18n import _


@click.command(
    short_help=_("List a game's puzzles."),
    help=help_text(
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
@click.option("--list", "as_list", is_flag=True, required=True, help=_("Print the puzzles."))
@click.option("--theme", metavar="NAME", help=_("Only those of one theme, such as corners."))
@json_option
def puzzles(game: str, as_list: bool, theme: str | None, as_json: bool) -> None:
    rules = game_named(game)
    puzzle_set = puzzles_of(rules.name)
    entries = puzzle_set.entries
    if not entries:
        raise StonehallError(BadUsage.NO_PUZZLES(game=rules.title))
    if theme is not None:
        themes = sorted({entry.theme.value for entry in entries})
        chosen = choose_name(theme, themes, Phrase(N_("a theme of these puzzles")))
        entries = tuple(entry for entry in entries if entry.theme.value == chosen)
    for entry in entries:
        answer = _describe(puzzle_set.puzzle(entry.id))
        if as_json:
            say_json(answer.data)
        else:
            say(answer.text)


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
