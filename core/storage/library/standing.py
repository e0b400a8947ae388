"""One's record against each opponent, and whom to try next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from core.players.catalogue import LADDERS, Opponent
from core.storage.library.summary import LOST, WON

#: How many games against the latest opponent a suggestion goes by.
RECENT = 3


class CountedGame(NamedTuple):
    """A finished game against the computer, from its first move and without the coach."""

    opponent: str
    #: `won`, `lost` or `drawn`.
    result: str


class SuggestionReason(Enum):
    FIRST_GAME = auto()
    WON_ALL = auto()
    WON_MOST = auto()
    LOST_ALL = auto()
    STRONGEST = auto()
    NOT_BEATEN = auto()


@dataclass(frozen=True)
class Suggestion:
    """The opponent to try next."""

    opponent: str
    reason: SuggestionReason
    #: The opponent of the latest game, and how the last few games against it went.
    latest: str = ""
    won: int = 0
    played: int = 0


def suggestion(games: Iterable[CountedGame], game: str) -> Suggestion:
    """Suggest an opponent from the last games against those of the ladder, the latest first."""
    ladder = LADDERS[game].opponents
    names = [opponent.name for opponent in ladder]
    counted = iter(games)
    last_game = next(counted, None)
    if last_game is None:
        return Suggestion(_next_step(ladder) or names[0], SuggestionReason.FIRST_GAME)
    latest = last_game.opponent
    earlier = (each.result for each in counted if each.opponent == latest)
    results = [last_game.result, *islice(earlier, RECENT - 1)]
    won, played, rank = results.count(WON), len(results), names.index(latest)
    stronger, weaker = _next_step(ladder[rank + 1 :]), _next_step(ladder[:rank][::-1])
    if 2 * won > played and stronger:
        opponent = stronger
        reason = SuggestionReason.WON_ALL if won == played else SuggestionReason.WON_MOST
    elif 2 * won > played:
        opponent, reason = latest, SuggestionReason.STRONGEST
    elif results.count(LOST) == RECENT and weaker:
        opponent, reason = weaker, SuggestionReason.LOST_ALL
    else:
        opponent, reason = latest, SuggestionReason.NOT_BEATEN
    return Suggestion(opponent, reason, latest, won, played)


def _next_step(opponents: Sequence[Opponent]) -> str | None:
    """Return the first level among these, or else the first opponent that plays any options.

    The levels are evenly spaced, so they are preferred to the classic opponents between them.
    """
    opponents = [opponent for opponent in opponents if not opponent.why_unavailable]
    levels = [opponent for opponent in opponents if opponent.engine]
    candidates = levels or [opponent for opponent in opponents if not opponent.needs]
    return candidates[0].name if candidates else None
