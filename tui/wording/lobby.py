"""The hall's lobby. This imports `core.hall`, so the first screen must not import it."""

import time
from datetime import datetime

from core.hall.games.conditions import Conditions
from core.hall.games.terms import Terms
from core.hall.lobby.lobby import Activity, LobbyListing, OwnGame
from core.hall.ratings.profile import PlayedGame, Tally
from core.rules.games import GAMES
from core.table.request import Request
from tui.i18n import _, ngettext, pgettext
from tui.wording.games import word_title
from tui.wording.notices import word_request
from tui.wording.options import word_balanced_start, word_variant
from tui.wording.players import word_side_played
from tui.wording.text import join_list, join_sentences
from tui.wording.times import word_age, word_duration


def word_activity(activity: Activity) -> str:
    """Return what a guest is doing, to stand after their name."""
    names = {
        Activity.PLAYING: pgettext("guest", "playing"),
        Activity.WATCHING: pgettext("guest", "watching"),
        Activity.AT_A_SHARED_BOARD: pgettext("guest", "studying"),
        Activity.IN_THE_LOBBY: pgettext("guest", "in the lobby"),
        Activity.ON_THEIR_OWN: pgettext("guest", "on their own"),
    }
    return names[activity]


def word_pace(days: int) -> str:
    return ngettext("{count} day a move", "{count} days a move", days).format(count=days)


def word_rated(conditions: Conditions) -> str:
    return pgettext("game", "rated") if conditions.rated else pgettext("game", "casual")


def word_time_left(seconds: float) -> str:
    """Return the time for a slow game's move, such as `2 days 23 hours`. It is rounded down."""
    if seconds < 2 * 3600:
        return word_duration(seconds // 60 * 60 if seconds >= 60 else max(int(seconds), 0))
    days, hours = divmod(int(seconds // 3600), 24)
    parts = [
        ngettext("{count} day", "{count} days", days).format(count=days) if days else "",
        ngettext("{count} hour", "{count} hours", hours).format(count=hours) if hours else "",
    ]
    return " ".join(filter(None, parts))


def describe_terms(terms: Terms) -> str:
    """Return a game with its options and its time, without the colours or a full stop."""
    pace = _("clock {clock}").format(clock=terms.clock) if terms.clock else _("no clock")
    if terms.conditions.is_slow:
        pace = word_pace(terms.conditions.days)
    start = word_balanced_start() if terms.balanced else ""
    game = word_title(terms.rules), word_variant(terms.rules)
    return join_list((*game, start, pace, word_rated(terms.conditions)))


def word_challenge(challenge: LobbyListing, own_name: str) -> str:
    """Return who offers what to whom, and which side the user would play."""
    (name, *opponent), terms = challenge.names, challenge.terms
    is_own = name == own_name
    if is_own:
        offer = _("You offer {opponent} {game}.") if opponent else _("You offer {game}.")
    else:
        offer = _("{name} challenges you to {game}.") if opponent else _("{name} offers {game}.")
    colours = _("The colours go by lot.")
    if terms.colour:
        side = word_side_played(terms.rules, terms.colour if is_own else terms.colour.opponent)
        colours = _("You play {side}.").format(side=side)
    offer = offer.format(name=name, opponent="".join(opponent), game=describe_terms(terms))
    return join_sentences(offer, colours)


def word_turn_in(game: OwnGame) -> str:
    """Return whose move it is in one of the user's games, and how long there is for it."""
    if game.listing.paused:
        return _("The game is paused until both players are back.")
    if game.due_at is None:
        text = _("It is your move.") if game.is_own_turn else _("It is {name}'s move.")
    elif game.is_own_turn:
        text = _("It is your move, with {time} left.")
    else:
        text = _("It is {name}'s move, with {time} left.")
    left = word_time_left(game.due_at - time.monotonic()) if game.due_at else ""
    return text.format(name=game.opponent, time=left)


def word_own_game(game: OwnGame) -> str:
    """Return one of the user's unfinished games, and what has happened in it."""
    terms = describe_terms(game.listing.terms)
    sentences = [_("Against {name}: {game}.").format(name=game.opponent, game=terms)]
    if game.last_move:
        sentences.append(_("The last move was {move}.").format(move=game.last_move))
    sentences.append(word_turn_in(game))
    if game.request:
        asking = word_request(Request[game.request], game.opponent)
        sentences.append(_("{clause}.").format(clause=asking))
    if game.has_message:
        sentences.append(_("A message waits at the table."))
    return join_sentences(*sentences)


def word_score(game: PlayedGame) -> str:
    """Return a result in a few words, from the side of the one whose game it is."""
    texts = {1.0: _("Won against {name}"), 0.5: _("Drew with {name}"), 0.0: _("Lost to {name}")}
    return texts[game.score].format(name=game.opponent)


def word_change(change: int | None) -> str:
    """Return a rating's change with its sign. It is empty for a game that was not rated."""
    return "" if change is None else f"{change:+}"


def word_played(game: PlayedGame) -> str:
    """Return a finished game as a sentence, from the side of the one whose game it is."""
    when = word_age(datetime.fromtimestamp(game.ended_at).astimezone())
    rating = _("rating {change}").format(change=word_change(game.change))
    details = word_title(GAMES[game.game]), when, "" if game.change is None else rating
    return _("{result}: {details}.").format(result=word_score(game), details=join_list(details))


def word_tally(tally: Tally) -> str:
    return _("{wins} won, {draws} drawn, {losses} lost").format(**tally._asdict())
