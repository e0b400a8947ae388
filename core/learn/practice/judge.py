"""Ruling on the moves of one line, however the player turns it."""

from collections.abc import Iterator

from core.game.game import Game
from core.game.tree import Shape
from core.learn.exercise import Commentary, Judge, MoveComment, Ruling
from core.learn.practice.comments import answers_named, comments_by_question
from core.learn.practice.lines import PracticeLine, positions_of
from core.learn.practice.source import Move, MoveRole, MoveSource, StudyPlace
from core.rules.actions import Action, Verb
from core.rules.position import Position
from core.rules.symmetry import IDENTITY


class LineJudge(Judge):
    """Keeps the player to one line. A game has as many entries as the line has had moves."""

    def __init__(self, source: MoveSource, line: PracticeLine) -> None:
        self._source = source
        self._moves = (*line, *_ending(source, line[-1].after))
        self._positions = positions_of(source, self._moves)
        self._places = [source.start_place, *(move.place for move in self._moves)]
        self._questions = [
            index for index in range(len(line)) if source.is_question(self._positions[index])
        ]
        self._comments = comments_by_question(source, self._moves, self._questions)

    @property
    def lead(self) -> tuple[Action, ...]:
        """The other side's moves before the first question, without forced passes."""
        steps = zip(self._positions, self._moves[: self._questions[0]], strict=False)
        return tuple(move.action for position, move in steps if not position.forced_action)

    def known_ruling(self, game: Game, action: Action) -> Ruling:
        index = len(game.history)
        if self._is_on_the_line(game, action):
            return self._going_on(game.play(action), index)
        after = game.position.play(action)
        move = self._source.move_to(game.position, after)
        if move:
            is_right = move.role is not MoveRole.MISTAKE
        else:
            is_right = self._source.is_playable(game.position, after)
        if move and move.role is MoveRole.ACCEPTED and index == self._questions[-1]:
            return Ruling(is_right=True, is_last=True)
        marks = {action.point: Shape.CROSS} if action.point and not is_right else {}
        return Ruling(
            is_right,
            remark=Commentary(marks=marks),
            instead=self.right_move(game),
            comments=tuple(self._comment_on_other_move(game, action, move)),
        )

    def right_move(self, game: Game) -> Action:
        """Return the line's next move as it is on this game's board, for either side."""
        index, position, source = len(game.history), game.position, self._source
        planned = self._moves[index]
        if planned.action.verb is Verb.OFFER:
            return next(filter(position.allows, self._offers(game)))
        if planned.action.verb is Verb.KEEP:  # Each offer may have been mirrored by itself.
            return next(each for each in position.legal_actions if self._is_on_the_line(game, each))
        return source.turned(planned.action, self._positions[index], position)

    def path_in_study(self, game: Game) -> list[Action]:
        """Return the actions that lead to the study's node for the position of this game."""
        place = self._places[min(len(game.history), len(self._moves))]
        return place.node.actions() if place else []

    def _is_on_the_line(self, game: Game, action: Action) -> bool:
        key, index = self._source.key, len(game.history)
        if action.verb is not Verb.OFFER:
            return key(game.position.play(action)) == key(self._positions[index + 1])
        before = game.positions[index - len(game.position.offered_points)]
        return key(before.play(action)) in {key(before.play(each)) for each in self._offers(game)}

    def _offers(self, game: Game) -> Iterator[Action]:
        """Yield all the offers of the line's present turn, which may be made in any order."""
        first = len(game.history) - len(game.position.offered_points)
        for move in self._moves[first:]:
            if move.action.verb is not Verb.OFFER:
                return
            yield self._source.turned(move.action, self._positions[first], game.positions[first])

    def _going_on(self, game: Game, answered: int) -> Ruling:
        """Return the ruling on a move of the line, which `game` has."""
        replies = []
        while len(game.history) < len(self._moves) and len(game.history) not in self._questions:
            replies.append(self.right_move(game))
            game = game.play(replies[-1])
        is_last = answered == self._questions[-1]
        return Ruling(
            is_right=True,
            replies=tuple(replies),
            is_last=is_last,
            remark=self._last_marks(game) if is_last else Commentary(),
            comments=tuple(self._comment(game, index) for index in self._comments[answered]),
        )

    def _comment(self, game: Game, index: int) -> MoveComment:
        place = self._places[index]
        assert place
        action = game.history[index - 1].action if index else None
        assert action is None or isinstance(action, Action)
        if action and action.verb is Verb.OFFER:  # The player's order may be another.
            before = game.rewound_to(index - 1)
            action = list(self._offers(before))[len(before.position.offered_points)]
        return MoveComment(
            action, place.node.comment, self._is_turned(place, game.positions[index])
        )

    def _comment_on_other_move(
        self, game: Game, action: Action, move: Move | None
    ) -> Iterator[MoveComment]:
        """Yield what the study says of a move off the line, unless that names a later answer."""
        if move and move.place and move.place.node.comment:
            later = [each for each in self._questions if each > len(game.history)]
            if not list(answers_named(self._source, move.place, self._moves, later)):
                is_turned = self._is_turned(move.place, game.position.play(action))
                yield MoveComment(action, move.place.node.comment, is_turned)

    def _is_turned(self, place: StudyPlace, position: Position) -> bool:
        is_alike = self._source.key(place.position) == self._source.key(position)
        return is_alike and self._source.symmetry(place.position, position) != IDENTITY

    def _last_marks(self, game: Game) -> Commentary:
        """Return the marks of the line's last position. Earlier ones would point at answers."""
        place, source = self._places[-1], self._source
        if not place or source.key(place.position) != source.key(game.position):
            return Commentary()
        grid, symmetry = source.rules.grid, source.symmetry(place.position, game.position)
        marks = {symmetry.point(grid, point): shape for point, shape in place.node.marks.items()}
        labels = {symmetry.point(grid, point): text for point, text in place.node.labels.items()}
        return Commentary("", marks, labels)


def _ending(source: MoveSource, position: Position) -> Iterator[Move]:
    """Yield the other side's moves with which a study ends a line. Nothing is asked after them."""
    while not source.is_question(position):
        move = next((each for each in source.moves(position) if each.place), None)
        if not move:
            return
        yield move
        position = move.after
