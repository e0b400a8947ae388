"""From a draft to a record: finding the likeliest rules, and comparing the results."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from core.errors import Reason, StonehallError
from core.game.game import Game
from core.records.draft import Draft, rules_in_words
from core.records.limits import MOST_MOVES
from core.records.reasons import (
    BadGame,
    Mismatch,
    MismatchCause,
    Note,
)
from core.records.record import Record, Result
from core.records.replay import IllegalRecord, replay
from core.rules.actions import UnreadableText
from core.rules.games import GAMES, rules_for
from core.rules.position import Colour
from core.rules.rules import Rules

#: Other programs neither enforce an opening nor keep a player from a foul.
UNLESS_NAMED = {"opening": "free", "fouls": "lose"}
_SIZES = {"gomoku": ("15", "19", "20"), "renju": ("15",), "tictactoe": ("3",)}
_RULES = {"gomoku": ("freestyle", "standard")}


@dataclass(frozen=True)
class Hints:
    """What the user says, for where a file does not."""

    game: str | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    encoding: str | None = None


def settle(draft: Draft, hints: Hints) -> Record:
    """Adds what it assumes to the draft's notes. Raises `StonehallError`."""
    if len(draft.moves) > MOST_MOVES:
        raise UnreadableText(BadGame.TOO_MANY_MOVES(limit=MOST_MOVES))
    games: list[Game] = []
    faults: list[tuple[int, Reason | None, StonehallError]] = []
    for name, options in _readings(draft, hints):
        try:
            rules = _rules_for(name, tuple(options.items()))
        except UnreadableText as error:
            faults.append((-1, None, error))
            continue
        try:
            games.append(replay(draft, rules))
        except StonehallError as error:
            got_to = error.index + 1 if isinstance(error, IllegalRecord) else 0
            faults.append((got_to, _assumed(draft, hints, rules), error))
        else:
            if _fit(games[-1], draft.stated) > 0:
                break
    if not games:
        _, assumed, fault = max(faults, key=lambda it: it[0])
        reason = fault.reason or str(fault)
        raise UnreadableText(BadGame.WITH_NOTE(reason=reason, note=assumed) if assumed else reason)
    game = max(games, key=lambda it: _fit(it, draft.stated))
    draft.notes += filter(None, [_assumed(draft, hints, game.rules)])
    if hints.game not in (None, game.rules.name):
        draft.notes.append(Note.GAME_HINT_UNUSED(game=game.rules.title))
    if (named := draft.options.get("opening")) and game.rules.chosen.get("opening") != named:
        draft.notes.append(Note.OPENING_IGNORED())
    return Record(game, draft.details, draft.stated)


def find_mismatch(record: Record, draft: Draft) -> Reason | None:
    """Return why the stated result is not the one that the moves give, or None if they agree."""
    stated, game = record.stated, record.game
    if not stated or _fit(game, stated) > 0:
        return None
    result = Result.of(game)
    if not result:
        why = draft.allowance or _why_it_stops(game)
        return Mismatch.UNFINISHED(stated=stated.phrase, why=why)
    if stated.ending:
        why = MismatchCause.DECIDED_OFF_BOARD()
    elif draft.made_by.lower().startswith("edax") and stated.winner is not result.winner:
        why = MismatchCause.EDAX()
    else:
        why = draft.allowance or MismatchCause.UNKNOWN()
    return Mismatch.OTHER_RESULT(stated=stated.phrase, actual=result.phrase, why=why)


def _why_it_stops(game: Game) -> Reason:
    position = game.position
    fouls = position.forbidden_points(position.next_stone)
    if any(danger.is_urgent and danger.point in fouls for danger in position.dangers):
        return MismatchCause.BLOCK_IS_FOUL()
    return MismatchCause.STOPPED_EARLY()


def _fit(game: Game, stated: Result | None) -> int:
    """1 if nothing speaks against the game, 0 if it lacks the stated end, -1 if it has another."""
    if not stated:
        return 1
    if not (result := Result.of(game)):
        return 0
    if result.margin is None or stated.margin is None:
        return 1 if result.winner is stated.winner else -1
    black, white = (game.position.score(colour) or 0 for colour in Colour)
    return 1 if stated.margin in (result.margin, black - white) else -1


def _games(draft: Draft, hints: Hints) -> tuple[str, ...]:
    if draft.is_guessed and (game := hints.game or ("rule" in hints.options and "gomoku")):
        return (game,)
    return draft.games


def _readings(draft: Draft, hints: Hints) -> Iterator[tuple[str, dict[str, str]]]:
    given = {**UNLESS_NAMED, **hints.options, **draft.options}
    if draft.is_go and not hints.game:
        raise UnreadableText(BadGame.GO())
    for opening in dict.fromkeys((given["opening"], hints.options.get("opening", "free"))):
        for name in _games(draft, hints):
            known = [option.name for option in GAMES[name].options]
            if "size" not in known and (size := draft.options.get("size", "8")) != "8":
                raise UnreadableText(BadGame.REVERSI_SIZE(size=size))
            for size in _SIZES.get(name, ("",)) if "size" not in given else [given["size"]]:
                for rule in [given["rule"]] if "rule" in given else _RULES.get(name, [""]):
                    chosen = given | {"size": size, "rule": rule, "opening": opening}
                    yield name, {it: chosen[it] for it in known if it in chosen}


@lru_cache(maxsize=64)
def _rules_for(name: str, options: tuple[tuple[str, str], ...]) -> Rules:
    return rules_for(name, dict(options))


def _assumed(draft: Draft, hints: Hints, rules: Rules) -> Reason | None:
    """Return a note on the rules, if neither the file nor the user has stated all of them."""
    stated = {*draft.options, *hints.options, *UNLESS_NAMED}
    flags = [
        f"--{option.name}"
        for option in rules.options
        if len(option.choices) > 1 and option.name not in stated
    ]
    if draft.is_guessed and not (hints.game or "rule" in hints.options):
        flags.insert(0, "--game")
    if not flags:
        return None
    note = Note.RULES_ASSUMED(rules=rules_in_words(rules, *UNLESS_NAMED))
    if len(flags) == 1:
        return Note.WITH_FLAG(note=note, flag=flags[0])
    return Note.WITH_FLAGS(note=note, flags=", ".join(flags[:-1]), last_flag=flags[-1])
