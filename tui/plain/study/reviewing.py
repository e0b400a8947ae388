"""The engine's review of a line, and retrying its mistakes."""

import asyncio
from contextlib import closing, suppress
from functools import partial

from core.errors import N_, ReasonCode, StonehallError, quoted
from core.explorer.departures import find_known_play
from core.learn.service import LearnService
from core.players.catalogue import why_no_analysis
from core.rules.actions import UnreadableText
from core.rules.grid import Grid
from core.rules.names import plain_form
from core.storage.library.reviews import analyst_for
from core.study.annotate import annotate
from core.study.game_review import GameReview
from core.study.quiz import Quiz, Stage
from tui.i18n import _, current_language
from tui.plain import narration as game_narration
from tui.plain.activity import Quit
from tui.plain.commands import read_move
from tui.plain.study import narration
from tui.plain.study.command_table import TextCommand, list_commands, read_side, run_command
from tui.plain.study.context import StudyContext
from tui.wording.errors import word_as_sentence
from tui.wording.habits import word_habits_in_plain
from tui.wording.known_play import word_known_play
from tui.wording.moves import numbered_move
from tui.wording.players import word_side
from tui.wording.quiz import word_clue, word_hint, word_quiz_score, word_what_was_wrong
from tui.wording.review import word_harm, word_mistake, word_review_summary
from tui.wording.text import join_sentences
from tui.wording.values import format_line

_ANSWER_MOVES = 7


class BadRetry(ReasonCode):
    UNFINISHED = N_("The review is not finished. Type review to go on with it.")
    UNKNOWN = N_("{line} is no move. Type a move, or hint, skip or cancel.")


async def _completed_review(context: StudyContext) -> GameReview:
    """Review the line that the board is on, and annotate it. Raises `StonehallError`."""
    study, data = context.study, context.user_data
    reason = why_no_analysis(study.tree.rules)
    if reason:
        raise StonehallError(reason)
    study.review_this_line()
    assert study.document.reviewed
    game = study.document.reviewed.game
    analyst = analyst_for(game, context.engine_client, data.folders, data.settings)
    try:
        if not analyst.is_done:
            await context.wait_long(
                analyst.run(context.compiling_teller(lambda: analyst.compiling))
            )
    finally:
        analyst.keep()
    if not analyst.is_done:
        raise StonehallError(BadRetry.UNFINISHED())
    study.take_annotations(partial(annotate, review=analyst.review))
    study.save()
    game_review = GameReview(study, analyst)
    _keep_mistakes(context, game_review)
    return game_review


def _learn_service_of(context: StudyContext) -> closing[LearnService]:
    data = context.user_data
    return closing(
        LearnService(data.folders, data.settings, context.engine_client, current_language())
    )


def _keep_mistakes(context: StudyContext, game_review: GameReview) -> None:
    """Have the user's own mistakes come back. If that fails, the next review tries again."""
    if game_review.learners_colour:
        with _learn_service_of(context) as learn_service, suppress(StonehallError):
            learn_service.keep_mistakes(game_review.review, [game_review.learners_colour])


async def _review(context: StudyContext) -> None:
    game_review = await _completed_review(context)
    review = game_review.review
    mistakes = (word_mistake(review, index) for index in review.marked())
    context.require_fair_play()  # A game may have begun during the analysis.
    known_play = await find_known_play(context.explorer.library, game_review.record)
    summary = word_review_summary(game_review.record, review)
    context.narrator.tell(*summary, *word_known_play(known_play, review.game), *mistakes)
    with _learn_service_of(context) as learn_service:
        way_to_learn = _("Type learn for the lessons and puzzles.")
        context.narrator.tell(*word_habits_in_plain(review, learn_service, way_to_learn))


async def _retry(context: StudyContext, side: str) -> None:
    colours = (read_side(side),) if side else ()
    game_review = await _completed_review(context)
    game_review.begin_quiz(colours)
    try:
        await _Retry(context, game_review).run()
    finally:
        game_review.close()
    context.tell_position()


class _Retry:
    """Asks for a better move at each mistake."""

    def __init__(self, context: StudyContext, game_review: GameReview) -> None:
        self._context, self._game_review = context, game_review
        self._tell = context.narrator.tell

    @property
    def _quiz(self) -> Quiz:
        assert self._game_review.quiz
        return self._game_review.quiz

    async def run(self) -> None:
        self._ask()
        while self._game_review.quiz:
            line = await self._context.next_line()
            if line is None:
                raise Quit
            try:
                if line.strip() and not await run_command(RETRY_COMMANDS, self, line):
                    await self._answer(" ".join(plain_form(line).lower().split()))
            except StonehallError as error:
                self._tell(word_as_sentence(error, self._game_review.asked))

    def hint(self) -> None:
        self._game_review.help()
        best, grid = self._game_review.review.verdicts[self._quiz.at].best, self._grid
        if self._quiz.is_answered:
            self._tell(_("The answer: {line}").format(line=format_line(grid, best, _ANSWER_MOVES)))
            self._conclude()
        else:
            self._tell(word_hint(grid, best), word_clue(self._game_review.review, self._quiz.at))

    def skip(self) -> None:
        quiz = self._quiz
        self._game_review.next_question()
        if self._game_review.quiz:
            self._ask()
        else:
            self._tell(word_quiz_score(quiz))

    def board(self) -> None:
        self._tell(*narration.board(self._game_review.asked))

    def stones(self) -> None:
        self._tell(*game_narration.stones(self._game_review.asked))

    def moves(self) -> None:
        self._tell(game_narration.choices(self._game_review.asked))

    def cancel(self) -> None:
        self._game_review.go_to(self._quiz.at)

    def help(self) -> None:
        list_commands(RETRY_COMMANDS)

    def quit(self) -> None:
        raise Quit

    @property
    def _grid(self) -> Grid:
        return self._context.study.tree.rules.grid

    def _conclude(self) -> None:
        """Say what was wrong with the game's move, and go on to the next."""
        self._tell(word_what_was_wrong(self._game_review.review, self._quiz.at))
        self.skip()

    def _ask(self) -> None:
        quiz, review = self._quiz, self._game_review.review
        text = _("Retry {number} of {total}. The game had {move}.").format(
            number=quiz.done + 1,
            total=len(quiz.questions),
            move=numbered_move(review.game, quiz.at),
        )
        side = word_side(review.mover(quiz.at), review.game)
        task = _("Type a better move for {side}, or board, hint, skip or cancel.").format(side=side)
        self._tell(join_sentences(text, word_harm(review.verdicts[quiz.at])), task)

    async def _answer(self, line: str) -> None:
        game_review, changed = self._game_review, asyncio.Event()
        action = read_move(game_review.asked, line)
        if not action:
            raise UnreadableText(BadRetry.UNKNOWN(line=quoted(line)))
        self._context.study.changed = changed.set
        game_review.answer(action)
        while self._quiz.stage is Stage.JUDGING and not game_review.failure:
            changed.clear()
            await changed.wait()
        failure, verdict = game_review.failure, self._quiz.verdict
        if self._quiz.is_answered:
            self._tell(_("Yes, that is a good move."))
            self._conclude()
            return
        game_review.take_back_attempt()
        if failure:
            raise StonehallError(failure)
        assert verdict
        clue = word_clue(game_review.review, self._quiz.at, verdict)
        self._tell(join_sentences(word_harm(verdict), clue, _("Try again.")))


RETRY_COMMANDS = {
    "hint": TextCommand(N_("give a hint, and then the answer."), _Retry.hint),
    "skip": TextCommand(N_("go on to the next mistake."), _Retry.skip),
    "board": TextCommand(N_("print the board."), _Retry.board),
    "stones": TextCommand(N_("list each side's stones."), _Retry.stones),
    "moves": TextCommand(N_("list the legal moves."), _Retry.moves),
    "cancel": TextCommand(N_("go back to the study, which is as it was."), _Retry.cancel),
    "help": TextCommand(N_("print this list."), _Retry.help),
    "quit": TextCommand(N_("leave."), _Retry.quit),
}
COMMANDS = {
    "review": TextCommand(N_("mark this line's mistakes, and add the better moves."), _review),
    "retry": TextCommand(N_("try again at each of your mistakes."), _retry, N_("[SIDE]")),
}
