"""Progress and exercises in sentences."""

from collections.abc import Iterator

from core.game.game import Game
from core.learn.attempt import Attempt, AttemptStage
from core.learn.exercise import Commentary
from core.learn.overview import Overview
from core.learn.trainer import Trainer
from core.table.events import TableState
from tui.i18n import _
from tui.plain import narration
from tui.plain.command_words import word_command
from tui.plain.study.narration import word_marks
from tui.wording import overview as words
from tui.wording.attempt import word_attempt
from tui.wording.games import word_score, word_title
from tui.wording.options import word_variant
from tui.wording.text import join_list, join_sentences, with_label, with_remark
from tui.wording.themes import word_theme
from tui.wording.training import word_count, word_puzzle_facts, word_training


def next_step(overview: Overview) -> list[str]:
    step = overview.next_step
    what = as_sentence(with_label(_("Next step"), words.word_next_step(step)))
    return [join_sentences(what, words.word_step_reason(step)), _("Type next to begin it.")]


def figures(overview: Overview) -> Iterator[str]:
    """Yield the main figures of a player's progress."""
    done = words.word_part(overview.lessons_done, len(overview.lessons))
    yield as_sentence(with_label(_("Lessons done"), done))
    yield as_sentence(with_label(_("Due today"), words.word_due(overview.due)))
    if overview.puzzles:
        yield as_sentence(with_label(_("Puzzle rating"), words.word_rating(overview.puzzles)))


def progress(overview: Overview) -> Iterator[str]:
    """Yield all that the screen of Learn shows of a player's progress."""
    yield from figures(overview)
    puzzles = overview.puzzles
    if puzzles:
        yield words.word_rating_history(puzzles)
        more = {
            _("Puzzles solved"): words.word_part(puzzles.solved, puzzles.tried),
            _("Daily puzzle"): words.word_daily(puzzles),
            _("Streak"): words.word_streak(puzzles),
        }
        yield from (as_sentence(with_label(label, text)) for label, text in more.items() if text)
        yield from (with_label(_("Themes"), line) for line in words.word_themes(overview))
    if overview.has_engines or overview.standings:
        for line in words.word_standings(overview):
            yield with_label(_("Against the computer"), line)


def lessons(overview: Overview) -> Iterator[str]:
    """Yield each lesson, after the command that begins it."""
    for number, lesson in enumerate(overview.lessons, 1):
        state = words.word_lesson_progress(lesson)
        title = with_remark(lesson.title, state) if state else lesson.title
        yield with_label(f"{word_command('lesson')} {number}", title)


def themes(overview: Overview) -> Iterator[str]:
    """Yield each theme that has puzzles, after the command that begins them."""
    for number, each in enumerate(overview.themes, 1):
        text = with_remark(word_theme(each.theme), words.word_theme_progress(each))
        yield with_label(f"{word_command('theme')} {number}", text)


def heading(trainer: Trainer, game: Game) -> str:
    """Return where a training has come to, and under which rules."""
    rules = join_list((word_title(game.rules), word_variant(game.rules, None)))
    parts = dict.fromkeys((word_training(trainer.training), word_count(trainer.training), rules))
    return join_sentences(*map(as_sentence, parts))


def board(game: Game, *, markers: bool) -> list[str]:
    """Return the diagram, with the score and with any fouls and offers in words."""
    score = word_score(game)
    diagram = narration.board(TableState(game, markers))
    return [*diagram, as_sentence(score) if score else "", *narration.special_points(game)]


def question(attempt: Attempt, *, markers: bool) -> list[str]:
    """Return the position to move in, and all that is said of it."""
    said, game = word_attempt(attempt), attempt.game
    has_list = (markers and game.position.marked_points) or not game.position.legal_points
    return [
        *board(game, markers=markers),
        as_sentence(said.headline),
        said.answer,
        said.task,
        _marks(attempt.remark, game),
        said.hint,
        narration.choices(game) if has_list else "",
    ]


def answer(trainer: Trainer, before: Game) -> list[str]:
    """Return the answer to a move that is wrong, or is the last. `before` is where it was made."""
    attempt = trainer.attempt
    assert attempt
    said, line = word_attempt(attempt), attempt.line
    # Where no teacher speaks, the answer names the replies itself.
    last = len(line.history) if attempt.remark.text else len(before.history) + 1
    moves = (line.rewound_to(length) for length in range(len(before.history) + 1, last + 1))
    return [
        join_sentences(*map(narration.last_action, moves)),
        *(board(line, markers=False) if attempt.stage is AttemptStage.FINISHED else ()),
        as_sentence(said.headline),
        said.answer,
        said.task,
        _marks(attempt.remark, line),
        *(() if attempt.exercise.line else puzzle_facts(trainer)),
    ]


def correction(attempt: Attempt) -> list[str]:
    """Return the answer to a move that leaves a line of opening practice."""
    said = word_attempt(attempt)
    return [join_sentences(as_sentence(said.headline), said.hint), said.answer]


def puzzle_facts(trainer: Trainer) -> list[str]:
    return [as_sentence(fact) for fact in word_puzzle_facts(trainer)]


def as_sentence(clause: str) -> str:
    """Return a heading with a full stop, unless it has its own mark."""
    has_mark = clause.endswith(("!", "?", "\N{FULLWIDTH EXCLAMATION MARK}"))
    return clause if has_mark else _("{clause}.").format(clause=clause)


def _marks(remark: Commentary, game: Game) -> str:
    return word_marks(game.rules.grid, remark.marks, remark.labels)
