"""Sides, seats and players."""

from core.game.game import Game
from core.game.setup import Mode, Seat, Setup
from core.rules.position import Colour
from core.rules.rules import Rules
from tui.i18n import _, pgettext
from tui.wording.opponents import word_strategy
from tui.wording.text import cell_width, join_sentences

_TWO_WIDE_CHARACTERS = 4


def word_side(colour: Colour, game: Game | None = None) -> str:
    """Return what this game's screen calls a side. Without a game, it is Black or White."""
    if game:
        return word_side_under(game.rules, game.looks_of(colour))
    return pgettext("side", "Black") if colour is Colour.BLACK else pgettext("side", "White")


def word_side_under(rules: Rules, colour: Colour) -> str:
    """Return what a side is called under these rules, before there is a game."""
    if not rules.sides_are_letters:
        return word_side(colour)
    return pgettext("side", "X") if colour is Colour.BLACK else pgettext("side", "O")


def word_side_played(rules: Rules, colour: Colour) -> str:
    """Return what a side is called after "play", "take" or "keep". Chinese has a shorter word."""
    if rules.sides_are_letters:
        return word_side_under(rules, colour)
    if colour is Colour.BLACK:
        return pgettext("the side that one plays", "Black")
    return pgettext("the side that one plays", "White")


def word_one_of_two(seat: Seat) -> str:
    """Return what one of two people at one keyboard is called."""
    return _("Player 1") if seat is Seat.FIRST else _("Player 2")


def word_seat(setup: Setup, seat: Seat) -> str:
    """Return who sits in a seat: `You`, `Player 1`, a guest, or a strategy such as `Search 3`."""
    player = setup.players[seat]
    if not player.is_person:
        return player.name if player.remote else word_strategy(player.name)
    if setup.mode is Mode.TWO_PEOPLE:
        return word_one_of_two(seat)
    return pgettext("player", "You")


def word_player(game: Game, colour: Colour) -> str:
    """Return who has this colour, as `word_seat` calls them."""
    return word_seat(game.setup, game.seat_of(colour))


def word_versus(first: str, second: str) -> str:
    if cell_width(first[-1:] + second[:1]) == _TWO_WIDE_CHARACTERS:
        text = pgettext("between wide characters", "{first} vs {second}")
    else:
        text = _("{first} vs {second}")
    return text.format(first=first, second=second)


def word_matchup(setup: Setup) -> str:
    """Return both players, as in `You vs Search 3`, and whether there is a coach."""
    players = word_versus(word_seat(setup, Seat.FIRST), word_seat(setup, Seat.SECOND))
    return word_coached(players) if setup.coached else players


def word_coached(game: str) -> str:
    """Return a game's title or players with the mark of a coached game."""
    return _("{game} (coached)").format(game=game)


def word_what_a_coach_does() -> str:
    return _("A coach offers to take your blunders back. Such games are not in your record.")


def word_lot(setup: Setup) -> str:
    """Tell how the colours were drawn. The setup must have a lot."""
    assert setup.lot
    handfuls = _(
        "Colours by lot: {first} took {first_stones} stones. {second} took {second_stones}."
    )
    if setup.lot.exchanges:
        verdict = _("The difference is odd, so the colours are exchanged.")
    else:
        verdict = _("The difference is even, so they stay.")
    handfuls = handfuls.format(
        first=word_seat(setup, Seat.FIRST),
        first_stones=setup.lot.first,
        second=word_seat(setup, Seat.SECOND),
        second_stones=setup.lot.second,
    )
    return join_sentences(handfuls, verdict)
