"""What a front end begins for the next step that an overview names."""

from core.game.setup import PERSON, Player, Setup, new_seed
from core.learn.limited_training import LimitedTraining
from core.learn.overview import NextStep, StepKind
from core.learn.service import LearnService
from core.learn.training import Training
from core.rules.games import rules_for


def training_for(learn_service: LearnService, game: str, step: NextStep) -> Training:
    """Return the training of a step that is neither a game nor a review."""
    if step.lesson:
        return learn_service.lesson(game, step.lesson.id)
    if step.theme:
        return LimitedTraining(learn_service.by_theme(game, step.theme), step.count)
    if step.kind is StepKind.PUZZLES:
        return LimitedTraining(learn_service.rated(game, step.taught), step.count)
    return learn_service.daily(game) if step.kind is StepKind.DAILY else learn_service.due(game)


def game_against(game: str, opponent: str) -> Setup:
    """Set up a game by the usual rules, without a clock, in which the person moves first."""
    rules = rules_for(game, {})
    return Setup(rules, rules.start, (PERSON, Player(opponent)), new_seed())
