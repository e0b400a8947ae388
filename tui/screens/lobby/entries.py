"""What the lobby lists: the user's own games and news, the challenges, and the games in play."""

from datetime import datetime
from functools import partial

from core.hall.client.client import HallClient
from core.hall.lobby.lobby import LobbyListing, OwnGame
from core.hall.ratings.profile import PlayedGame
from core.hall.shared_study.listing import BoardListing
from core.rules.games import GAMES
from tui.i18n import _, pgettext
from tui.screens.lobby.base import HallScreen
from tui.screens.lobby.entry_list import EntryGroup, LobbyEntry
from tui.screens.tournament.entries import tournament_groups
from tui.wording.games import word_title
from tui.wording.lobby import (
    describe_terms,
    word_challenge,
    word_change,
    word_own_game,
    word_pace,
    word_played,
    word_rated,
    word_score,
)
from tui.wording.players import word_versus
from tui.wording.shared_boards import describe_board, word_board
from tui.wording.text import join_list
from tui.wording.times import word_day

OFFER_KEY = "o"


def groups_of(screen: HallScreen) -> list[EntryGroup]:
    """Return the lobby's entries. What waits for the user comes first."""
    hall, lobby = screen.hall, screen.lobby
    own_games = sorted(hall.personal.games, key=_urgency)
    games = [game for game in lobby.games if hall.name not in game.names and not game.paused]
    tournaments, past_tournaments = tournament_groups(screen)

    def challenge_entries(listings: list[LobbyListing]) -> list[LobbyEntry]:
        return [_challenge_entry(hall, each) for each in listings]

    return [
        EntryGroup(_("Challenges to you"), challenge_entries(hall.challenges_received)),
        EntryGroup(_("Your games"), [_own_game_entry(hall, game) for game in own_games]),
        EntryGroup(
            _("Ended while you were away"), [played_entry(hall, game) for game in hall.news]
        ),
        tournaments,
        EntryGroup(
            _("Challenges"),
            challenge_entries(hall.own_challenges + hall.challenges_to_anyone),
            _("None yet. Offer a game ({key}).").format(key=OFFER_KEY),
        ),
        EntryGroup(
            _("Shared boards"), [_board_entry(screen, each) for each in hall.boards.listings]
        ),
        EntryGroup(_("Games in play"), [_game_entry(hall, game) for game in games], _("None yet.")),
        past_tournaments,
    ]


def played_entry(hall: HallClient, game: PlayedGame, *, with_date: bool = False) -> LobbyEntry:
    """Return a finished game's entry, with its date or else with the name of the game."""
    ended = datetime.fromtimestamp(game.ended_at)
    label = word_day(ended.month, ended.day) if with_date else word_title(GAMES[game.game])
    aside = f"{word_change(game.change)}  {label}".lstrip()
    show = partial(hall.sit, game.id)
    return LobbyEntry(
        f"played {game.id}", word_score(game), aside, word_played(game), _("Show"), show
    )


def _urgency(game: OwnGame) -> tuple[bool, bool, int]:
    return game.due_at is not None, not game.is_own_turn, game.due_at or 0


def _own_game_entry(hall: HallClient, game: OwnGame) -> LobbyEntry:
    listing = game.listing
    state = _("your move") if game.is_own_turn else pgettext("for the opponent", "waiting")
    if listing.paused:
        state = _("paused")
    message = _("message") if game.has_message else ""
    request = pgettext("of the opponent", "offer") if game.request else ""
    return LobbyEntry(
        f"own {listing.id}",
        _with_rating(hall, game.opponent, listing),
        join_list((word_title(listing.terms.rules), state, request, message)),
        word_own_game(game),
        _("Resume"),
        partial(hall.sit, listing.id),
        is_urgent=game.is_own_turn or bool(request or message),
    )


def _challenge_entry(hall: HallClient, listing: LobbyListing) -> LobbyEntry:
    """Return a challenge's entry. One's own has nothing to take: a stray Enter must not end it."""
    name, *opponent = listing.names
    aside, description = _in_brief(listing), word_challenge(listing, hall.name)
    if name == hall.name:
        title = _("You, to {name}").format(name=opponent[0]) if opponent else _("Your offer")
        return LobbyEntry(listing.id, title, aside, description)
    title, accept = _with_rating(hall, name, listing), partial(hall.accept, listing.id)
    return LobbyEntry(listing.id, title, aside, description, _("Accept"), accept, bool(opponent))


def _game_entry(hall: HallClient, listing: LobbyListing) -> LobbyEntry:
    players = word_versus(*(_with_rating(hall, name, listing) for name in listing.names))
    description = _("{players}: {game}.").format(
        players=players, game=describe_terms(listing.terms)
    )
    title, watch = word_versus(*listing.names), partial(hall.sit, listing.id)
    return LobbyEntry(
        f"game {listing.id}", title, _in_brief(listing), description, _("Watch"), watch
    )


def _board_entry(screen: HallScreen, board: BoardListing) -> LobbyEntry:
    is_own, join = (
        screen.hall.name in board.presenters,
        partial(screen.app.join_shared_board, board.id),
    )
    title, game, verb = word_board(board), word_title(GAMES[board.game]), _("Watch")
    if is_own:
        verb = _("Join")
    is_awaited = is_own and bool(board.present or board.watchers)
    return LobbyEntry(board.room, title, game, describe_board(board), verb, join, is_awaited)


def _in_brief(listing: LobbyListing) -> str:
    terms, conditions = listing.terms, listing.terms.conditions
    pace = word_pace(conditions.days) if conditions.is_slow else str(terms.clock or "")
    rated = word_rated(conditions) if conditions.rated else ""
    return join_list((word_title(terms.rules), pace, rated))


def _with_rating(hall: HallClient, name: str, listing: LobbyListing) -> str:
    rating = hall.ratings_of(name).get(listing.terms.rules.name)
    return f"{name} {rating}" if rating else name
