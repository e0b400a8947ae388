"""Answering the exercises of a training: moves, hints and going on."""

from core.errors import N_, ReasonCode, StonehallError
from core.learn.attempt import Attempt, AttemptStage
from core.learn.trainer import Trainer
from core.learn.training import Training
from core.records.tree_record import TreeRecord
from core.rules.actions import Action
from core.study.document import StudyDocument
from tui.cli.output import say
from tui.i18n import _
from tui.plain import narration as game_narration
from tui.plain.activity import OpenStudy
from tui.plain.learn import narration
from tui.plain.learn.context import LearnContext
from tui.plain.study.command_table import TextCommand
from tui.wording.attempt import word_hint
from tui.wording.errors import word_as_sentence
from tui.wording.training import word_training, word_training_end


class BadMoment(ReasonCode):
    """Why a command does not apply now."""

    NO_EXERCISE = N_("No exercise is open. Type next for the next step, or help.")
    NOT_READY = N_("This exercise could not be prepared. Type skip, or cancel.")
    FINISHED = N_("This exercise is finished. Type next to go on.")
    UNFINISHED = N_("This exercise is not finished. Type a move, or hint, skip or cancel.")
    NO_SKIPPING = N_("This puzzle counts, so it cannot be skipped before you have tried it.")
    NO_HINTS = N_("A streak has no hints.")
    NO_WRONG_MOVE = N_("You have made no wrong move here.")
    TOO_SOON_TO_STUDY = N_("The study board would give the answer away. Try a move first.")


async def begin(context: LearnContext, training: Training) -> None:
    """Put a training in place of any that is open, and ask its first exercise."""
    trainer = Trainer(training)
    trainer.go_on()
    context.close_training()
    context.trainer = trainer
    await _present(context, trainer)


async def play(context: LearnContext, action: Action) -> None:
    """Try a move. A wrong one is answered, and then taken back."""
    trainer, before = _trainer(context), open_attempt(context).game
    trainer.play(action)
    await _wait_for_engine(context, trainer)
    attempt = _attempt(context)
    if attempt.stage is not AttemptStage.ASKING:
        context.tell(*narration.answer(trainer, before))
    elif attempt.ruling and attempt.ruling.instead:
        context.tell(*narration.correction(attempt))
    elif attempt.game is not before:
        own_move = attempt.game.rewound_to(len(before.history) + 1)
        context.tell(game_narration.last_action(own_move), *_question(context, attempt))
    _tell_failure(context, trainer)
    if attempt.stage is AttemptStage.FINISHED:
        context.tell(_("Type next to go on."))
    elif attempt.stage is AttemptStage.WRONG:
        trainer.take_back()
        context.tell(_("The move is taken back. Type refutation for the board after it."))


async def go_on(context: LearnContext) -> None:
    if _attempt(context).stage is not AttemptStage.FINISHED:
        raise StonehallError(BadMoment.UNFINISHED())
    await _skip(context)


def open_attempt(context: LearnContext) -> Attempt:
    """Return the attempt that waits for a move, or raise `StonehallError`."""
    attempt = _attempt(context)
    if attempt.stage is AttemptStage.FINISHED:
        raise StonehallError(BadMoment.FINISHED())
    if attempt.exercise.line:
        context.require_fair_play(attempt.game.rules)
    return attempt


def _trainer(context: LearnContext) -> Trainer:
    if not context.trainer:
        raise StonehallError(BadMoment.NO_EXERCISE())
    return context.trainer


def _attempt(context: LearnContext) -> Attempt:
    attempt = _trainer(context).attempt
    if not attempt:
        raise StonehallError(BadMoment.NOT_READY())
    return attempt


async def _present(context: LearnContext, trainer: Trainer) -> None:
    """Ask the exercise that a trainer has come to, or else say how its training has ended."""
    say("")
    if trainer.is_over:
        context.tell(word_training_end(trainer.training))
        _cancel(context)
        return
    await _wait_for_engine(context, trainer)
    _tell_failure(context, trainer)
    _task(context)


async def _wait_for_engine(context: LearnContext, trainer: Trainer) -> None:
    if trainer.preparing:
        context.tell(_("The engine is at work. The first time, it has to be compiled."))
    await trainer.wait()


def _tell_failure(context: LearnContext, trainer: Trainer) -> None:
    if trainer.failure:
        context.tell(word_as_sentence(trainer.failure))


def _question(context: LearnContext, attempt: Attempt) -> list[str]:
    return narration.question(attempt, markers=context.user_data.settings.switch("display.markers"))


def _task(context: LearnContext) -> None:
    attempt = open_attempt(context)
    trainer = _trainer(context)
    facts = narration.puzzle_facts(trainer) if attempt.exercise.line else []
    context.tell(narration.heading(trainer, attempt.game), *facts, *_question(context, attempt))


def _hint(context: LearnContext) -> None:
    trainer, before = _trainer(context), open_attempt(context)
    if not trainer.can_hint:
        raise StonehallError(BadMoment.NO_HINTS())
    trainer.hint()
    attempt = _attempt(context)
    context.tell(word_hint(attempt))
    if attempt.result and not (before.result or attempt.exercise.line):
        context.tell(*narration.puzzle_facts(trainer))
    _tell_failure(context, trainer)


async def _skip(context: LearnContext) -> None:
    trainer = _trainer(context)
    if not trainer.can_skip:
        raise StonehallError(BadMoment.NO_SKIPPING())
    trainer.go_on()
    await _present(context, trainer)


def _board(context: LearnContext) -> None:
    markers = context.user_data.settings.switch("display.markers")
    context.tell(*narration.board(_attempt(context).game, markers=markers))


def _stones(context: LearnContext) -> None:
    context.tell(*game_narration.stones(_attempt(context).game))


def _moves(context: LearnContext) -> None:
    context.tell(game_narration.choices(open_attempt(context).game))


def _refutation(context: LearnContext) -> None:
    wrong_lines = _attempt(context).wrong_lines
    if not wrong_lines:
        raise StonehallError(BadMoment.NO_WRONG_MOVE())
    line = wrong_lines[-1]
    context.tell(game_narration.history(line), *narration.board(line, markers=False))


def _study(context: LearnContext) -> None:
    attempt = _attempt(context)
    if not attempt.result:
        raise StonehallError(BadMoment.TOO_SOON_TO_STUDY())
    context.require_fair_play(attempt.game.rules)
    tree, title = attempt.as_tree(), word_training(_trainer(context).training)
    opened = context.learn_service.study_of(attempt.exercise, attempt.game)
    document = StudyDocument(TreeRecord(tree, title), tree.root)
    study = OpenStudy(*opened) if opened else OpenStudy(document)
    context.leave_for_study(study, on_return=lambda: _return_from_study(context))


def _return_from_study(context: LearnContext) -> None:
    if _attempt(context).stage is AttemptStage.FINISHED:
        context.tell(_("Type next to go on."))
    else:
        _task(context)


def _cancel(context: LearnContext) -> None:
    context.close_training()
    context.tell(*narration.next_step(context.overview()))


COMMANDS = {
    "task": TextCommand(N_("print the exercise again."), _task),
    "board": TextCommand(N_("print the board again."), _board),
    "stones": TextCommand(N_("list each side's stones."), _stones),
    "moves": TextCommand(N_("list the legal moves."), _moves),
    "hint": TextCommand(N_("hear the idea, then the column, and then the move."), _hint),
    "refutation": TextCommand(N_("print where your last wrong move leads."), _refutation),
    "study": TextCommand(N_("open the exercise as a study, once you have tried it."), _study),
    "skip": TextCommand(N_("go on to the next exercise."), _skip),
    "cancel": TextCommand(N_("leave this lesson, or these puzzles."), _cancel),
}
