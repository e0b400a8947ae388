"""One's record against each opponent, and whom to try next."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from core.players.catalogue import LADDERS, Opponent
from core.storage.library.summary import LOST, WON, GameSummary

_RECENT = 3  # Games.


class Suggestion(NamedTuple):
    opponent: str
    reason: str


def standings(summaries: Iterable[GameSummary]) -> dict[tuple[str, str], Counter[str]]:
    """By game and opponent: how many games have each result."""
    tallies: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for summary in summaries:
        if summary.counts_in_standings and not summary.is_deleted:
            tallies[summary.game, summary.opponent][summary.result] += 1
    return dict(tallies)


def suggestion(summaries: Iterable[GameSummary], game: str) -> Suggestion:
    """From the last games against the latest opponent. The cards have the latest first."""
    ladder = LADDERS[game].opponents
    names = [opponent.name for opponent in ladder]
    played = (
        it for it in summaries if it.game == game and it.counts_in_standings and not it.is_deleted
    )
    games = ((it.opponent, it.result) for it in played if it.opponent in names)
    latest, result = next(games, (None, ""))
    if latest is None:
        return Suggestion(_next_step(ladder) or names[0], "a good place to begin")
    results = [result, *islice((it for name, it in games if name == latest), _RECENT - 1)]
    won, place = results.count(WON), names.index(latest)
    if 2 * won > len(results) and (stronger := _next_step(ladder[place + 1 :])):
        score = "you beat" if won == len(results) else f"you won {won} of {len(results)} against"
        return Suggestion(stronger, f"{score} {latest}")
    if results.count(LOST) == _RECENT and (weaker := _next_step(ladder[:place][::-1])):
        return Suggestion(weaker, f"{latest} won the last {_RECENT}")
    return Suggestion(
        latest, "the strongest there is" if 2 * won > len(results) else "not yet beaten"
    )


def _next_step(opponents: Sequence[Opponent]) -> str | None:
    """The levels are evenly spaced, so they are preferred to the classic opponents between them."""
    levels = [it for it in opponents if it.engine] or [it for it in opponents if not it.needs]
    return levels[0].name if levels else None
