"""The hall in sentences. Each begins with the app's own words, and never with a member's."""

import shutil
from collections.abc import Iterator

from core.hall.chat.line import ChatLine
from core.hall.client.client import HallClient
from core.hall.lobby.lobby import LobbyListing, OwnGame
from core.hall.ratings.profile import Ratings, ShownRating
from core.rules.games import GAMES
from tui.i18n import _
from tui.wording.games import word_title
from tui.wording.lobby import describe_terms, word_challenge, word_own_game
from tui.wording.players import word_versus
from tui.wording.text import cell_width, join_list, join_sentences, with_remark, wrap_to_cells

_NARROWEST_TEXT = 10  # Cells, behind a speaker's name.


def word_rating(rating: ShownRating) -> str:
    """Return a rating with a word for its question mark, which a screen reader may skip."""
    points = str(rating.points)
    return with_remark(points, _("provisional")) if rating.is_provisional else points


def word_ratings(ratings: Ratings) -> str:
    """Return a sentence with a member's rating in each game. It is empty if they have none."""
    parts = (
        _("{rating} in {game}").format(rating=word_rating(ratings[name]), game=word_title(game))
        for name, game in GAMES.items()
        if name in ratings
    )
    return _("Rated {ratings}.").format(ratings=join_list(parts)) if ratings else ""


def challenge_line(client: HallClient, number: int, challenge: LobbyListing) -> str:
    """Return a challenge, with its maker's rating in that game."""
    maker, rated = challenge.names[0], ""
    rating = client.ratings_of(maker).get(challenge.terms.rules.name)
    if rating and maker != client.name:
        rated = _("{name} is rated {rating}.").format(name=maker, rating=word_rating(rating))
    text = join_sentences(word_challenge(challenge, client.name), rated)
    return _("Challenge {number}: {text}").format(number=number, text=text)


def own_game_line(number: int, game: OwnGame) -> str:
    return _("Game {number}: {text}").format(number=number, text=word_own_game(game))


def others_game_line(client: HallClient, number: int, game: LobbyListing) -> str:
    def with_rating(name: str) -> str:
        rating = client.ratings_of(name).get(game.terms.rules.name)
        return f"{name} {word_rating(rating)}" if rating else name

    players = word_versus(*map(with_rating, game.names))
    text = _("{players}: {game}.").format(players=players, game=describe_terms(game.terms))
    return _("Game {number}: {text}").format(number=number, text=text)


def chat_rows(line: ChatLine, own_name: str) -> list[str]:
    """Return a line of chat as rows that fit the terminal, each with its speaker in front.

    So no part of a member's line begins a row, where it could pass for the host's or the app's.
    """
    if line.name is None:
        template = _("The host says: {text}")
    elif line.name == own_name:
        template = _("You say: {text}")
    elif line.is_spectator:
        template = _("Spectator {name} says: {text}")
    else:
        template = _("Guest {name} says: {text}")
    taken = cell_width(template.format(name=line.name, text=""))
    width = max(shutil.get_terminal_size().columns - 1 - taken, _NARROWEST_TEXT)
    pieces = (piece for row in wrap_to_cells(line.text, width) for piece in _cut(row, width))
    return [template.format(name=line.name, text=piece) for piece in pieces]


def _cut(text: str, width: int) -> Iterator[str]:
    """Yield a text in pieces that fit, even if it is one long word."""
    piece = ""
    for character in text:
        if cell_width(piece + character) > width:
            yield piece
            piece = ""
        piece += character
    yield piece
