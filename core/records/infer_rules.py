"""From a draft to a record: finding the likeliest rules, and comparing the results."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from core.errors import StonehallError
from core.game.game import Game
from core.records.draft import Draft, rules_in_words
from core.records.limits import MOST_MOVES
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
        raise UnreadableText(f"it has more than {MOST_MOVES:,} moves")
    games: list[Game] = []
    faults: list[tuple[int, str, StonehallError]] = []
    for name, options in _readings(draft, hints):
        try:
            rules = _rules_for(name, tuple(options.items()))
        except UnreadableText as error:
            faults.append((-1, "", error))
            continue
        try:
            games.append(replay(draft, rules))
        except StonehallError as error:
            got_to = error.number if isinstance(error, IllegalRecord) else 0
            faults.append((got_to, _assumed(draft, hints, rules), error))
        else:
            if _fit(games[-1], draft.stated) > 0:
                break
    if not games:
        _, assumed, fault = max(faults, key=lambda it: it[0])
        raise UnreadableText(str(fault).rstrip(".") + f" ({assumed})" * bool(assumed))
    game = max(games, key=lambda it: _fit(it, draft.stated))
    draft.notes += filter(None, [_assumed(draft, hints, game.rules)])
    if hints.game not in (None, game.rules.name):
        draft.notes.append(f"the file says that it is {game.rules.title}, so --game is not used")
    if (named := draft.options.get("opening")) and game.rules.chosen.get("opening") != named:
        draft.notes.append("its moves lack the steps of its opening rule, so it is read as free")
    return Record(game, draft.details, draft.stated)


def difference(record: Record, draft: Draft) -> str:
    """Why the stated result is not what the moves give. Empty if they agree."""
    stated, game = record.stated, record.game
    if not stated or _fit(game, stated) > 0:
        return ""
    if not (result := Result.of(game)):
        why = draft.allowance or _why_it_stops(game)
        return f"the file says {stated}, but the moves stop before the end: {why}"
    why = draft.allowance or "a loss on time, a referee's ruling or a slip in the record"
    if stated.ending:
        why = "it was decided by resignation, time or agreement"
    elif draft.made_by.lower().startswith("edax") and stated.winner is not result.winner:
        why = "Edax can write the result from the wrong side"
    return f"the file says {stated}, but the moves give {result}: {why}"


def _why_it_stops(game: Game) -> str:
    position = game.position
    fouls = position.forbidden_points(position.next_stone)
    if any(it.is_urgent and it.point in fouls for it in position.dangers):
        return "Black's only block is a foul"
    return "a resignation, a loss on time, an agreement or an incomplete record"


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
        raise UnreadableText("GM[1] says that it is Go; if it is not, --game says what it is")
    for opening in dict.fromkeys((given["opening"], hints.options.get("opening", "free"))):
        for name in _games(draft, hints):
            known = [option.name for option in GAMES[name].options]
            if "size" not in known and (size := draft.options.get("size", "8")) != "8":
                raise UnreadableText(f"Stonehall plays Reversi on 8x8, and this has size {size}")
            for size in _SIZES.get(name, ("",)) if "size" not in given else [given["size"]]:
                for rule in [given["rule"]] if "rule" in given else _RULES.get(name, [""]):
                    chosen = given | {"size": size, "rule": rule, "opening": opening}
                    yield name, {it: chosen[it] for it in known if it in chosen}


@lru_cache(maxsize=64)
def _rules_for(name: str, options: tuple[tuple[str, str], ...]) -> Rules:
    return rules_for(name, dict(options))


def _assumed(draft: Draft, hints: Hints, rules: Rules) -> str:
    said = {*draft.options, *hints.options, *UNLESS_NAMED}
    open_ended = [it.name for it in rules.options if len(it.choices) > 1 and it.name not in said]
    guessed = ["game"] * (draft.is_guessed and not (hints.game or "rule" in hints.options))
    if not (flags := [f"--{name}" for name in guessed + open_ended]):
        return ""
    listed = " and ".join(filter(None, (", ".join(flags[:-1]), flags[-1])))
    taken = rules_in_words(rules, *UNLESS_NAMED)
    return f"taken to be {taken}, since the file does not say; {listed} can settle it"
