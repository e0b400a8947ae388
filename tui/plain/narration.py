"""A game in sentences."""

from collections.abc import Callable, Iterable

from core.game.game import Ending, Game
from core.game.setup import Mode
from core.rules.actions import Action, Verb
from core.rules.grid import Grid, Point
from core.rules.notation import LETTERS, diagram
from core.rules.position import Colour
from core.table.events import TableState
from core.table.notices import Refusal
from tui.i18n import _, ngettext
from tui.wording.games import (
    word_cause,
    word_given_start,
    word_outcome,
    word_result,
    word_score,
    word_title,
)
from tui.wording.moves import word_entry, word_legal_actions, word_move
from tui.wording.notices import word_notice
from tui.wording.options import word_opening, word_variant
from tui.wording.players import word_lot, word_player, word_side, word_what_a_coach_does
from tui.wording.text import join_list, join_sentences, with_remark
from tui.wording.times import clock_face
from tui.wording.turns import word_decision, word_instruction


def introduction(game: Game) -> list[str]:
    """Return the lines that name the game and its players."""
    title = join_list((word_title(game.rules), word_variant(game.rules)))
    lines = [join_sentences(_("Stonehall: {title}.").format(title=title), _who_plays(game))]
    if game.setup.coached:
        lines.append(word_what_a_coach_does())
    if game.setup.balanced:
        start = game.rewound_to(game.setup.given_entries)
        lines.append(join_sentences(word_given_start(game), history(start)))
    if game.setup.lot and not game.own_choices:
        lines.append(word_lot(game.setup))
    return lines


def _who_plays(game: Game) -> str:
    if game.rules.sides_are_letters:
        text = _("{side}: {player}.")
    else:
        text = _("{side} ({letter}): {player}.")
    sentences = (
        text.format(
            side=word_side(colour, game), letter=LETTERS[colour], player=word_player(game, colour)
        )
        for colour in Colour
    )
    return join_sentences(*sentences)


def last_action(game: Game) -> str:
    """Return what was done last. It is empty for resigning and the like, which the result tells."""
    action, before = game.history[-1].action, game.positions[-2]
    if isinstance(action, Ending):
        return ""
    side = word_side(before.to_move, game)
    if before.forced_action:
        return _("{side} has no move, and passes.").format(side=side)
    if action.point is not None:
        return join_sentences(_action_on_the_board(game, action, action.point), _new_opening(game))
    if action.verb is Verb.SWAP:
        return join_sentences(_("{side} swaps.").format(side=side), _who_plays(game))
    if action.number is not None:
        text = ngettext(
            "{side} chooses {count} offer.", "{side} chooses {count} offers.", action.number
        )
        return text.format(side=side, count=action.number)
    decisions = {
        Verb.PASS: _("{side} passes."),
        Verb.STAY: _("{side} does not swap."),
        Verb.ADD: _("{side} adds two more stones."),
        Verb.CLAIM: _("{side} claims the foul."),
    }
    return decisions[action.verb].format(side=side)


def _action_on_the_board(game: Game, action: Action, point: Point) -> str:
    grid, before, after = game.rules.grid, game.positions[-2], game.position
    flips = sum(
        before.stone_at(square) not in (None, after.stone_at(square)) for square in grid.points
    )
    if action.verb is Verb.OFFER:
        text = _("{side} offers {point}.")
    elif action.verb is Verb.KEEP:
        text = _("{side} keeps {point}.")
    elif before.next_stone is not before.to_move:
        text = _("{side} plays {point} for {opponent}.")
    elif flips:
        text = _("{side} plays {point} and flips {count}.")
    else:
        text = _("{side} plays {point}.")
    return text.format(
        side=word_side(before.to_move, game),
        opponent=word_side(before.to_move.opponent, game),
        point=grid.name(point),
        count=flips,
    )


def _new_opening(game: Game) -> str:
    opening = game.position.opening_name
    if opening is None or opening == game.positions[-2].opening_name:
        return ""
    name = word_opening(opening).removesuffix(" Opening")
    return _("The opening is {name}.").format(name=name)


def board(state: TableState) -> list[str]:
    """Return the board as a diagram, with legal moves, offers and fouls marked."""
    game, position = state.game, state.game.position
    marked = position.marked_points if state.markers and game.player_to_move.is_person else ()
    marks = dict.fromkeys(marked, "*") | dict.fromkeys(position.offered_points, "?")
    marks |= dict.fromkeys(position.forbidden_points(position.next_stone), "!")

    def mark(point: Point) -> str:
        stone, name = position.stone_at(point), game.rules.grid.name(point)
        if stone:
            return LETTERS[game.looks_of(stone)]
        if len(name) == 1:
            return name
        return "-" if game.outcome else marks.get(point, "-")

    return diagram(game.rules.grid, mark)


def stones(game: Game) -> list[str]:
    """Return the board without a picture, which a screen reader reads more easily."""
    return stones_of(game.rules.grid, game.position.stone_at, game)


def stones_of(grid: Grid, stone_at: Callable[[Point], Colour | None], game: Game) -> list[str]:
    """Return each side's points on any board. `game` says what the sides are called."""
    lines = []
    for colour in Colour:
        points = [point for point in grid.points if stone_at(point) is colour]
        text = _("{side}: {points}.") if points else _("{side}: none.")
        lines.append(text.format(side=word_side(colour, game), points=_names(game, points)))
    return lines


def choices(game: Game) -> str:
    """Return the legal moves, or else the decisions on offer."""
    position = game.position
    if position.legal_points:
        return _("Moves: {moves}.").format(moves=word_legal_actions(game.rules.grid, position))
    decisions = join_list(_decision(game, decision) for decision in position.decisions)
    return _("Choices: {decisions}.").format(decisions=decisions)


def _decision(game: Game, decision: Action) -> str:
    word = str(decision.number) if decision.number else word_move(decision.word)
    label = word_decision(game, decision)
    return label if label.startswith(word) else with_remark(word, label)


def situation(state: TableState) -> list[str]:
    """Return what stands under the board: the score, the clocks, and the result or what is due."""
    score = word_score(state.game)
    lines = [_("{clause}.").format(clause=score)] if score else []
    return lines if state.waits_for_coach else [*lines, *what_is_due(state)]


def what_is_due(state: TableState) -> list[str]:
    """Return the result, or else the clocks and what the person to move can do."""
    game = state.game
    if game.outcome:
        return [_outcome(game)]
    lines = []
    if game.setup.clock:
        times = join_list(
            f"{word_side(colour, game)} {clock_face(state.time_left(game.seat_of(colour)))}"
            for colour in Colour
        )
        lines.append(_("Time left: {times}.").format(times=times))
    if game.player_to_move.is_person:
        lines += [*special_points(game), turn(state)]
    return lines


def special_points(game: Game) -> list[str]:
    """Return a line for the fouls and one for the offers, where there are any."""
    position, lines = game.position, []
    fouls = () if game.outcome else position.forbidden_points(position.next_stone)
    if fouls:
        lines.append(_("Fouls: {points}.").format(points=_names(game, fouls)))
    if position.offered_points:
        lines.append(_("On offer: {points}.").format(points=_names(game, position.offered_points)))
    return lines


def history(game: Game) -> str:
    moves = " ".join(word_entry(game.rules.grid, entry) for entry in game.history)
    text = _("Played: {moves}.") if moves else _("Played: nothing yet.")
    return text.format(moves=moves)


def _outcome(game: Game) -> str:
    assert game.outcome
    if not game.position.winning_points:
        return word_outcome(game.outcome, game)
    return _("{result}: {cause} ({points}).").format(
        result=word_result(game.outcome, game),
        cause=word_cause(game.outcome, game),
        points=_names(game, sorted(game.position.winning_points)),
    )


def turn(state: TableState) -> str:
    """Return whose turn it is, and what they can do."""
    game, position = state.game, state.game.position
    if state.lacks_engine:
        return word_notice(Refusal.COMPUTER_LACKS_ENGINE).text
    if state.stalled:
        text = _("{player} could not move. An empty line asks it again.")
        return text.format(player=game.player_to_move.name)
    if position.legal_points:
        text = _("{side} to move ({player}).")
    else:
        text = _("{side} to decide ({player}).")
    who = text.format(
        side=word_side(position.to_move, game), player=word_player(game, position.to_move)
    )
    if game.setup.mode is Mode.COMPUTERS:
        return join_sentences(who, _("An empty line plays one move, and run plays on."))
    if (state.markers and position.marked_points) or not position.legal_points:
        options = choices(game)
    else:
        options = _decisions_besides_a_move(game)
    return join_sentences(who, word_instruction(game), options)


def _decisions_besides_a_move(game: Game) -> str:
    match [word_move(decision.word) for decision in game.position.decisions]:
        case []:
            return ""
        case [word]:
            return _("You may also {word}.").format(word=word)
        case words:
            text = _("You may also {words} or {last_word}.")
            return text.format(words=join_list(words[:-1]), last_word=words[-1])


def _names(game: Game, points: Iterable[Point]) -> str:
    return " ".join(map(game.rules.grid.name, points))
