"""What Enter will start, in words."""

from core.game.setup import Mode, Seat
from core.rules.position import Colour
from core.storage.settings.lineup import Lineup
from tui.i18n import _
from tui.screens.mode_select.fields import first_position
from tui.wording.opponents import word_opponent_in_sentence
from tui.wording.options import word_variant
from tui.wording.players import word_side_played
from tui.wording.text import join_sentences


def describe_lineup(lineup: Lineup) -> str:
    """Return, for example, `You play Black against level 2, with no clock.`"""
    names = {player.name: word_opponent_in_sentence(player) for player in lineup.opponents}
    first, second = (names[lineup.strategies[seat]] for seat in Seat)
    is_second = lineup.mode is Mode.PERSON_SECOND
    colour = first_position(lineup).looks_of(Colour.WHITE if is_second else Colour.BLACK)
    players = _template(lineup).format(
        side=word_side_played(lineup.rules, colour),
        opponent=first if is_second else second,
        first=first,
        second=second,
        clock=lineup.clock,
    )
    variant = word_variant(lineup.rules)
    return join_sentences(
        players,
        _("A coach watches.") if lineup.has_coach else "",
        _("Colours go by lot.") if lineup.by_lot else "",
        _("The start is balanced.") if lineup.starts_balanced else "",
        _("Options: {options}.").format(options=variant) if variant else "",
    )


def _template(lineup: Lineup) -> str:
    if lineup.mode is Mode.TWO_PEOPLE:
        untimed = _("Two people play at this keyboard, with no clock.")
        timed = _("Two people play at this keyboard, with {clock} each.")
    elif lineup.mode is Mode.COMPUTERS:
        untimed = _("You watch {first} play {second}, with no clock.")
        timed = _("You watch {first} play {second}, with {clock} each.")
    elif lineup.by_lot:
        untimed = _("You play against {opponent}, with no clock.")
        timed = _("You play against {opponent}, with {clock} each.")
    else:
        untimed = _("You play {side} against {opponent}, with no clock.")
        timed = _("You play {side} against {opponent}, with {clock} each.")
    return timed if lineup.clock else untimed
