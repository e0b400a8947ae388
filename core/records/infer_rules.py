"""From a draft to a record: finding the likeliest rules, and comparing the results."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from core.errors import Reason, StonehallError, reason_of
from core.game.game import Game
from core.records.draft import Draft
from core.records.limits import MOST_MOVES
from core.records.reasons import BadGame, Mismatch, MismatchCause, Note, RulesPhrase
from core.records.record import Record, Result
from core.records.replay import IllegalRecord, replay
from core.rules.actions import UnreadableText
from core.rules.games import GAMES, rules_for
from core.rules.position import Colour
from core.rules.rules import Rules

#: Other programs neither enforce an opening nor keep a player from a foul.
UNLESS_NAMED = {"opening": "free", "fouls": "lose"}
#: What is tried, in this order, where a file does not say.
_SIZES = {"gomoku": ("15", "19", "20"), "renju": ("15",), "tictactoe": ("3",)}
_RULES = {"gomoku": ("freestyle", "standard")}


@dataclass(frozen=True)
class Hints:
    """What the user says, for where a file does not."""

    game: str | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    encoding: str | None = None


class _Fit(IntEnum):
    """How well a replayed game bears out the stated result."""

    OTHER_RESULT = -1
    UNFINISHED = 0
    AGREES = 1


class _Failure(NamedTuple):
    """Why the moves cannot be played under one set of rules."""

    #: How far they got. The failure that got furthest is the one that is reported.
    progress: int
    error: StonehallError
    assumed: Reason | None = None

    def as_error(self) -> UnreadableText:
        reason = reason_of(self.error)
        if self.assumed:
            reason = BadGame.WITH_NOTE(reason=reason, note=self.assumed)
        return UnreadableText(reason)


def infer_rules(draft: Draft, hints: Hints) -> Record:
    """Replay a draft under the likeliest rules that allow its moves. Raises `StonehallError`.

    What is assumed is added to the draft's notes.
    """
    game = likeliest_game(draft, hints)
    note_rules(draft, hints, game.rules)
    return Record(game, draft.details, draft.stated)


def note_rules(draft: Draft, hints: Hints, rules: Rules) -> None:
    """Add to the draft's notes what has been assumed in choosing these rules."""
    assumed = _assumed(draft, hints, rules)
    if assumed:
        draft.notes.append(assumed)
    if hints.game not in (None, rules.name):
        draft.notes.append(Note.GAME_HINT_UNUSED(game=rules.title))
    opening = draft.options.get("opening")
    if opening and rules.chosen.get("opening") != opening:
        draft.notes.append(Note.OPENING_IGNORED())


def possible_rules(draft: Draft, hints: Hints) -> Iterator[Rules]:
    """Yield the rules that a draft may have, the likeliest first. Raises `StonehallError`."""
    for name, options in _candidate_rules(draft, hints):
        with suppress(UnreadableText):
            yield _rules_for(name, tuple(options.items()))


def likeliest_game(draft: Draft, hints: Hints) -> Game:
    """Return the main line under the likeliest rules that allow it. Raises `StonehallError`."""
    if draft.cut_by:
        raise UnreadableText(draft.cut_by)
    if len(draft.moves) > MOST_MOVES:
        raise UnreadableText(BadGame.TOO_MANY_MOVES(limit=MOST_MOVES))
    games: list[Game] = []
    failures: list[_Failure] = []
    for name, options in _candidate_rules(draft, hints):
        if name == "gomoku" and any(map(_has_no_row, games)):
            continue  # It would be unfinished too.
        try:
            rules = _rules_for(name, tuple(options.items()))
        except UnreadableText as error:
            failures.append(_Failure(-1, error))
            continue
        try:
            game = replay(draft, rules)
        except StonehallError as error:
            progress = error.index + 1 if isinstance(error, IllegalRecord) else 0
            failures.append(_Failure(progress, error, _assumed(draft, hints, rules)))
            continue
        if _fit(game, draft.stated) is _Fit.AGREES:
            return game
        games.append(game)
    if not games:
        raise max(failures, key=lambda failure: failure.progress).as_error()
    return max(games, key=lambda game: _fit(game, draft.stated))


def _has_no_row(game: Game) -> bool:
    """Return whether a game is unfinished under rules that any five or overline would end."""
    chosen = game.rules.chosen
    ends_at_overline = chosen.get("rule") == "freestyle" or chosen.get("fouls") == "lose"
    return ends_at_overline and not game.outcome


def find_mismatch(record: Record, draft: Draft, *, explains_stop: bool = True) -> Reason | None:
    """Return why the stated result is not the one that the moves give, or None if they agree.

    Without `explains_stop`, the board is not searched for why a game stops early. That is slow.
    """
    stated, game = record.stated, record.game
    if not stated or _fit(game, stated) is _Fit.AGREES:
        return None
    result = Result.of(game)
    if not result:
        why = _why_it_stops(game) if explains_stop else MismatchCause.STOPPED_EARLY()
        return Mismatch.UNFINISHED(stated=stated.phrase, why=draft.allowance or why)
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


def _fit(game: Game, stated: Result | None) -> _Fit:
    if not stated:
        return _Fit.AGREES
    result = Result.of(game)
    if not result:
        return _Fit.UNFINISHED
    if result.margin is None or stated.margin is None:
        agrees = result.winner is stated.winner
    else:  # Some programs count the empty squares for the winner, and some do not.
        black, white = (game.position.score(colour) or 0 for colour in Colour)
        agrees = stated.margin in (result.margin, black - white)
    return _Fit.AGREES if agrees else _Fit.OTHER_RESULT


def _candidate_games(draft: Draft, hints: Hints) -> tuple[str, ...]:
    if draft.is_guessed and hints.game:
        return (hints.game,)
    if draft.is_guessed and "rule" in hints.options:
        return ("gomoku",)
    return draft.games


def _candidate_rules(draft: Draft, hints: Hints) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield the names and options of the games that a draft may be, the likeliest first."""
    if draft.other_game and not hints.game:
        raise UnreadableText(draft.other_game)
    given = {**UNLESS_NAMED, **hints.options, **draft.options}
    # A file may name an opening rule, and yet have only the stones.
    openings = dict.fromkeys((given["opening"], hints.options.get("opening", "free")))
    for opening, name in product(openings, _candidate_games(draft, hints)):
        known = [option.name for option in GAMES[name].options]
        stated_size = draft.options.get("size", "8")
        if "size" not in known and stated_size != "8":
            raise UnreadableText(BadGame.REVERSI_SIZE(size=stated_size))
        sizes = (given["size"],) if "size" in given else _SIZES.get(name, ("",))
        win_rules = (given["rule"],) if "rule" in given else _RULES.get(name, ("",))
        for size, rule in product(sizes, win_rules):
            chosen = given | {"size": size, "rule": rule, "opening": opening}
            yield name, {option: chosen[option] for option in known if option in chosen}


@lru_cache(maxsize=64)
def _rules_for(name: str, options: tuple[tuple[str, str], ...]) -> Rules:
    return rules_for(name, dict(options))


def _rules_phrase(rules: Rules) -> Reason | str:
    """Return the game and its options, such as `Gomoku, size 15, rule standard`, to be worded."""
    phrase: Reason | str = rules.title
    for option, value in rules.chosen.items():
        if option == "size":
            phrase = RulesPhrase.SIZE(rules=phrase, value=value)
        elif option == "win":
            phrase = RulesPhrase.WIN(rules=phrase, value=value)
        elif option == "rule" and value == "freestyle":
            phrase = RulesPhrase.FREESTYLE(rules=phrase)
        elif option == "rule":
            phrase = RulesPhrase.STANDARD(rules=phrase)
        elif option not in UNLESS_NAMED:
            phrase = RulesPhrase.OTHER(rules=phrase, option=option, value=value)
    return phrase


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
    note = Note.RULES_ASSUMED(rules=_rules_phrase(rules))
    if len(flags) == 1:
        return Note.WITH_FLAG(note=note, flag=flags[0])
    return Note.WITH_FLAGS(note=note, flags=", ".join(flags[:-1]), last_flag=flags[-1])
