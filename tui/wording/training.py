"""A training in words: its name, how far it has come, and how it has ended."""

from core.learn.attempt import AttemptStage
from core.learn.trainer import Trainer
from core.learn.training import RatingChange, Training, TrainingKind
from core.learn.trainings.due import DueTraining
from tui.i18n import N_, _, ngettext
from tui.wording.errors import word_as_sentence
from tui.wording.text import join_sentences
from tui.wording.themes import word_theme

_NAMES = {
    TrainingKind.LESSON: N_("Lesson"),
    TrainingKind.RATED: N_("Puzzles"),
    TrainingKind.DAILY: N_("Daily puzzle"),
    TrainingKind.THEME: N_("Puzzles by theme"),
    TrainingKind.STREAK: N_("Streak"),
    TrainingKind.DUE: N_("Due today"),
    TrainingKind.OWN_SET: N_("Your own positions"),
    TrainingKind.OPENING: N_("Openings"),
}


def word_training_kind(kind: TrainingKind) -> str:
    return _(_NAMES[kind])


def word_training(training: Training) -> str:
    """Return a training's name, such as `Lesson: Corners`."""
    if training.kind is TrainingKind.LESSON:
        return _("Lesson: {title}").format(title=training.title)
    if training.kind is TrainingKind.THEME and training.theme:
        return _("Puzzles: {theme}").format(theme=word_theme(training.theme))
    return training.title or word_training_kind(training.kind)


def word_count(training: Training) -> str:
    """Return how far a training has come, such as `Task 2 of 4`."""
    done, solved, total, *_others = training.count
    if training.is_at_line:
        return _("Line {number} of {total}").format(number=done + 1, total=total)
    if training.kind is TrainingKind.STREAK:
        return _("Streak: {count}").format(count=solved)
    if training.kind is TrainingKind.DAILY:
        return word_training_kind(training.kind)
    if total is None:
        return _("Puzzle {number}").format(number=done + 1)
    if training.kind is TrainingKind.LESSON:
        return _("Task {number} of {total}").format(number=done + 1, total=total)
    return _("Puzzle {number} of {total}").format(number=done + 1, total=total)


def word_rating_change(change: RatingChange) -> str:
    if change.after == change.before:
        return _("Your rating stays at {rating}").format(rating=change.after)
    text = _("Your rating: {rating} ({change})")
    return text.format(rating=change.after, change=f"{change.after - change.before:+}")


def word_puzzle_facts(trainer: Trainer) -> list[str]:
    """Return a puzzle's theme, difficulty and effect on the rating, once they give nothing away."""
    attempt, facts = trainer.attempt, []
    if attempt and attempt.exercise.line:
        from tui.wording.practice import word_line_facts  # A puzzle needs nothing of studies.

        return word_line_facts(attempt.exercise.line, attempt.game)
    if not attempt or attempt.exercise.goal is None:
        return []
    exercise = attempt.exercise
    if attempt.stage is AttemptStage.FINISHED and exercise.theme:
        facts.append(_("Theme: {theme}").format(theme=word_theme(exercise.theme)))
    if attempt.result and exercise.rating:
        facts.append(_("Estimated difficulty: {rating}").format(rating=exercise.rating))
    if trainer.rating_change:
        facts.append(word_rating_change(trainer.rating_change))
    if trainer.training.kind is TrainingKind.STREAK and attempt.has_failed:
        facts.insert(0, word_training_end(trainer.training))
    return facts


def word_training_end(training: Training) -> str:
    """Return a sentence for a training that has no exercise left."""
    done, solved, _total, skipped, repeats = training.count
    if training.left_out:
        text = _("Some lines could not be asked.")
        return join_sentences(text, word_as_sentence(training.left_out))
    if skipped:
        text = ngettext(
            "That was the last task. {count} that you skipped is still to do.",
            "That was the last task. {count} that you skipped are still to do.",
            skipped,
        )
        return text.format(count=skipped)
    if training.kind is TrainingKind.LESSON:
        return _("Lesson done: {title}.").format(title=training.title)
    if training.kind is TrainingKind.STREAK:
        text = ngettext(
            "The streak ends at {count} puzzle.", "The streak ends at {count} puzzles.", solved
        )
        return text.format(count=solved)
    if training.kind is TrainingKind.DAILY:
        return _("That was today's puzzle. There is a new one tomorrow.")
    if isinstance(training, DueTraining) and not (done or training.with_mistakes):
        return _("Nothing is due. Failed puzzles come here.")
    if training.kind is TrainingKind.DUE and not done:
        return _("Nothing is due. Failed puzzles, and mistakes from reviewed games, come here.")
    if training.kind is TrainingKind.OPENING:
        text = _("Lines without a slip: {solved} of {total}. They come back when they are due.")
    else:
        text = _("You solved {solved} of {total}.")
    return text.format(solved=solved, total=done - repeats)
