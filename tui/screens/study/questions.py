"""The dialogs of a study."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from core.game.game import Game
from core.game.setup import PERSON, Player
from core.game.tree import Judgement, Node
from core.players.catalogue import LADDERS, opponents_for
from core.rules.position import Colour
from core.study.game_review import GameReview
from core.study.study import Study
from tui.dialogs.choice import Choice, ChoiceDialog
from tui.dialogs.prompt import PromptDialog
from tui.i18n import _, ngettext, pgettext
from tui.screens.base import BaseScreen
from tui.screens.opponent_rows import by_group, strength_bar
from tui.wording.moves import word_action
from tui.wording.opponents import describe_opponent, word_opponent
from tui.wording.players import word_side_played
from tui.wording.review import word_record_player

_MOST_FOUND = 100
_EXCERPT = 80  # Characters.


class Numbering(NamedTuple):
    #: The moves after which stones are numbered.
    moves: int


def word_node(study: Study, node: Node | None = None) -> str:
    """Return a node's move with its number, such as `23. f5`. The default is that on the board."""
    rules, actions = study.tree.rules, (node or study.node).actions()
    if not actions:
        return _("the start")
    number = rules.move_count(study.tree.start) + sum(bool(action.stone) for action in actions)
    word = word_action(rules.grid, actions[-1])
    return f"{number}. {word}" if actions[-1].stone else word


def judgement_dialog(study: Study) -> ChoiceDialog[str]:
    """Return the list of the signs. Its answer is one of them, or empty for none."""
    meanings = {
        Judgement.GOOD: pgettext("judgement", "Good"),
        Judgement.MISTAKE: pgettext("judgement", "A mistake"),
        Judgement.BRILLIANT: pgettext("judgement", "Brilliant"),
        Judgement.BLUNDER: pgettext("judgement", "A blunder"),
        Judgement.INTERESTING: pgettext("judgement", "Interesting"),
        Judgement.DUBIOUS: pgettext("judgement", "Dubious"),
    }
    choices = [
        Choice(judgement.value, judgement.value, str(key), meaning)
        for key, (judgement, meaning) in enumerate(meanings.items(), 1)
    ]
    choices.append(Choice("", "", "0", pgettext("judgement", "No sign")))
    return ChoiceDialog(_("Judge {move}").format(move=word_node(study)), choices)


def numbers_dialog(study: Study) -> ChoiceDialog[Numbering]:
    moves, points = study.game.move_count, len(study.tree.rules.grid.points)
    choices = [
        Choice(Numbering(0), _("From the start"), "1"),
        Choice(Numbering(max(moves - 1, 0)), _("With this move as 1"), "2"),
        Choice(Numbering(moves), _("With the next move as 1"), "3"),
        Choice(Numbering(points), _("No numbers"), "0"),
    ]
    return ChoiceDialog(_("Number the stones"), choices)


def search_dialog(search: Callable[[str], list[Node]], last: str) -> PromptDialog[list[Node]]:
    return PromptDialog(_("Find"), _("Some text that a comment has."), search, last)


def found_dialog(study: Study, found: list[Node], text: str) -> ChoiceDialog[Node]:
    """Return the list of the comments that have a text, from the next after the board's on."""
    here = found.index(study.node) + 1 if study.node in found else 0
    listed = (found[here:] + found[:here])[:_MOST_FOUND]
    choices = [Choice(node, word_node(study, node), detail=_excerpt(node, text)) for node in listed]
    title = ngettext("{count} comment", "{count} comments", len(found)).format(count=len(found))
    note = _("The next {count} are listed.").format(count=_MOST_FOUND)
    return ChoiceDialog(title, choices, note if len(found) > _MOST_FOUND else "")


def _excerpt(node: Node, text: str) -> str:
    comment = " ".join(node.comment.split())
    start = max(comment.lower().find(text.strip().lower()) - _EXCERPT // 4, 0)
    ends_early = start + _EXCERPT < len(comment)
    return ("…" if start else "") + comment[start : start + _EXCERPT] + ("…" if ends_early else "")


def whose_mistakes_dialog(game_review: GameReview) -> ChoiceDialog[tuple[Colour, ...]]:
    choices: list[Choice[tuple[Colour, ...]]] = [
        Choice((colour,), word_record_player(game_review.record, colour), str(number))
        for number, colour in enumerate(Colour, 1)
    ]
    return ChoiceDialog(_("Whose mistakes?"), [*choices, Choice(tuple(Colour), _("Both"), "3")])


def ask_to_play_on(screen: BaseScreen, game: Game) -> None:
    """Begin a new game at this one's position. If there are opponents, ask for one and a side."""
    if not screen.app.has_engines:
        screen.app.play_on(game.played_on(dict.fromkeys(Colour, PERSON)))
        return
    to_move = game.position.to_move
    choices = [
        Choice(
            colour,
            _("I play {side}").format(side=word_side_played(game.rules, game.looks_of(colour))),
            str(number),
            _("To move") if colour is to_move else "",
        )
        for number, colour in enumerate((to_move, to_move.opponent), 1)
    ]
    own = (index for index, choice in enumerate(choices) if game.player_of(choice.value).is_person)
    text = _("A new game begins at this position. The study stays as it is.")
    dialog = ChoiceDialog(_("Play on from here"), choices, text, next(own, 0))
    screen.ask(dialog, partial(_ask_for_opponent, screen, game))


def _ask_for_opponent(screen: BaseScreen, game: Game, own: Colour) -> None:
    groups = by_group(opponents_for(game.rules, screen.preferences.settings.engines))
    choices = [
        Choice(
            Player(opponent.name),
            word_opponent(opponent),
            detail=f"{strength_bar(opponent)}  {describe_opponent(opponent, game.rules)}",
        )
        for opponents in groups.values()
        for opponent in opponents
        if opponent.can_start(game.setup)
    ]
    players = [choice.value for choice in choices]
    usual = (game.player_of(own.opponent), Player(LADDERS[game.rules.name].default))
    highlighted = next((players.index(player) for player in usual if player in players), 0)
    choices.append(Choice(PERSON, _("A person"), detail=_("At this keyboard")))
    screen.ask(
        ChoiceDialog(_("Against whom?"), choices, highlighted=highlighted),
        lambda opponent: screen.app.play_on(game.played_on({own: PERSON, own.opponent: opponent})),
    )
