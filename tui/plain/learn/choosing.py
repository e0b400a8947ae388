"""Choosing what to do in Learn, and hearing one's progress."""

from collections.abc import Sequence
from dataclasses import replace

from core.coach.theme import Theme
from core.errors import N_, Phrase, StonehallError
from core.game.game import Game
from core.game.setup import Setup
from core.learn.overview import StepKind
from core.learn.service import LearnRefusal
from core.learn.steps import game_against, training_for
from core.players.catalogue import why_unplayable
from core.rules.games import game_named, rules_for
from core.rules.names import choose_name, fold, plain_form
from core.storage.library.library import Library
from core.storage.library.typed_paths import typed_path
from core.storage.studies.studies import Studies
from tui.i18n import _
from tui.plain import questions
from tui.plain.activity import OpenStudy, PlayGame, SwitchTo
from tui.plain.commands import tell_rules
from tui.plain.learn import answering, narration
from tui.plain.learn.context import LearnContext
from tui.plain.study.command_table import TextCommand, read_number
from tui.wording.games import word_title
from tui.wording.overview import word_problems
from tui.wording.themes import word_theme


def introduce(context: LearnContext) -> None:
    """Name the game, and tell the main figures and the next step."""
    overview, title = context.overview(), word_title(game_named(context.game))
    context.tell(_("Stonehall: lessons and puzzles of {game}.").format(game=title))
    context.tell(_("Type help for the commands."), *word_problems(overview))
    context.tell(*narration.figures(overview), *narration.next_step(overview))


async def _next(context: LearnContext) -> None:
    if context.trainer:
        await answering.go_on(context)
        return
    step = context.overview().next_step
    if step.kind is StepKind.GAME:
        _play(game_against(context.game, step.opponent))
    elif step.played:
        folders = context.user_data.folders
        record = Library(folders).open(step.played)
        context.require_fair_play(record.game.rules)
        document, store = Studies(folders).for_game(record)
        context.leave_for_study(
            OpenStudy(document, store, first_command="review"),
            on_return=lambda: context.tell(*narration.next_step(context.overview())),
        )
    else:
        await answering.begin(context, training_for(context.learn_service, context.game, step))


def _progress(context: LearnContext) -> None:
    overview = context.overview()
    context.tell(*word_problems(overview), *narration.progress(overview))
    if not context.trainer:
        context.tell(*narration.next_step(overview))


async def _lesson(context: LearnContext, text: str) -> None:
    overview = context.overview()
    if not text:
        context.tell(*narration.lessons(overview), *word_problems(overview))
        return
    entries = [(lesson.title, lesson.theme) for lesson in overview.lessons]
    lesson = overview.lessons[_choose(text, entries, Phrase(N_("a lesson of this game")))]
    await answering.begin(context, context.learn_service.lesson(context.game, lesson.id))


async def _theme(context: LearnContext, text: str) -> None:
    overview = context.overview()
    if not overview.themes:
        raise StonehallError(LearnRefusal.NO_PUZZLES())
    if not text:
        context.tell(*narration.themes(overview))
        return
    entries = [(word_theme(each.theme), each.theme) for each in overview.themes]
    theme = overview.themes[_choose(text, entries, Phrase(N_("a theme of these puzzles")))].theme
    await answering.begin(context, context.learn_service.by_theme(context.game, theme))


def _choose(text: str, entries: Sequence[tuple[str, Theme | None]], kind: Phrase) -> int:
    """Return the index of the first entry with this number, this title, or this theme."""
    if plain_form(text).isdecimal():
        return read_number(text, 1, len(entries)) - 1
    for index, (title, theme) in enumerate(entries):
        if fold(text) == fold(title) or (theme and fold(text) == fold(word_theme(theme))):
            return index
    codes = [theme.value if theme else None for _title, theme in entries]
    return codes.index(choose_name(text, dict.fromkeys(filter(None, codes)), kind))


async def _puzzles(context: LearnContext) -> None:
    await answering.begin(context, context.learn_service.rated(context.game))


async def _daily(context: LearnContext) -> None:
    await answering.begin(context, context.learn_service.daily(context.game))


async def _streak(context: LearnContext) -> None:
    await answering.begin(context, context.learn_service.streak(context.game))


async def _due(context: LearnContext) -> None:
    await answering.begin(context, context.learn_service.due(context.game))


async def _open(context: LearnContext, name: str) -> None:
    await answering.begin(context, context.learn_service.own_set(context.game, typed_path(name)))


async def _paste(context: LearnContext, text: str) -> None:
    text = text or await questions.next_text(context.keyboard, context.narrator) or ""
    context.require_fair_play(rules_for(context.game))
    await answering.begin(context, context.learn_service.own_set(context.game, text))


def _coach(context: LearnContext) -> None:
    setup = game_against(context.game, context.overview().suggestion.opponent)
    _play(replace(setup, coached=True))


def _play(setup: Setup) -> None:
    reason = why_unplayable(setup)
    if reason:
        raise StonehallError(reason)
    raise SwitchTo(PlayGame(Game.replay(setup)))


def _game(context: LearnContext, name: str) -> None:
    context.game = game_named(name).name
    context.precompiler.want(context.game)
    context.close_training()
    introduce(context)


def _rules(context: LearnContext) -> None:
    attempt = context.trainer.attempt if context.trainer else None
    tell_rules(attempt.game.rules if attempt else rules_for(context.game))


COMMANDS = {
    "next": TextCommand(N_("take the next step, or go on after an exercise."), _next),
    "progress": TextCommand(N_("hear how far you have come."), _progress),
    "lesson": TextCommand(N_("list the lessons, or begin one."), _lesson, N_("[N]")),
    "puzzles": TextCommand(N_("solve puzzles that are chosen by your rating."), _puzzles),
    "daily": TextCommand(N_("solve today's puzzle."), _daily),
    "theme": TextCommand(N_("list the themes, or solve the puzzles of one."), _theme, N_("[N]")),
    "streak": TextCommand(N_("solve ever harder puzzles, until a wrong move."), _streak),
    "due": TextCommand(
        N_("repeat the puzzles, mistakes and lines that are due."),
        _due,
        help_without_engines=N_("repeat the puzzles and lines that are due."),
    ),
    "open": TextCommand(
        N_("play a file of positions as puzzles."), _open, N_("FILE"), needs_engine=True
    ),
    "paste": TextCommand(
        N_("play the positions in the lines that follow as puzzles."),
        _paste,
        N_("[TEXT]"),
        needs_engine=True,
    ),
    "coach": TextCommand(
        N_("play a game in which the coach stops you after a blunder."), _coach, needs_engine=True
    ),
    "game": TextCommand(N_("change to another game, such as gomoku."), _game, N_("GAME")),
    "rules": TextCommand(N_("explain the game."), _rules),
}
