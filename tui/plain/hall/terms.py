"""Reading the terms of a challenge from words in any order, as in `renju 10m+5s white rated`."""

import re
from contextlib import suppress
from dataclasses import replace

from core.errors import N_, ReasonCode, quoted
from core.game.clock import read_clock
from core.hall.games.conditions import MOST_DAYS, Conditions
from core.hall.games.terms import Terms
from core.hall.reasons import HallRefusal
from core.players.balanced_start import has_balanced_start
from core.rules.actions import UnreadableText
from core.rules.aliases import TERM_ALIASES
from core.rules.games import GAMES, game_named, rules_for
from core.rules.names import plain_form, unalias
from core.storage.settings.settings import Settings
from tui.plain.study.command_table import side_named

_DAYS = re.compile(r"([0-9]{1,6}) ?(?:days?|d|天)(?![^\s,])")
_NUMBER_AND_UNIT = re.compile(r"(?<=[0-9]) (?=(?:hour|min|sec|小时|分|秒))")
_OPTIONS = {option.name for game in GAMES.values() for option in game.options}


class BadTerms(ReasonCode):
    UNKNOWN = N_(
        "{word} is not a term of a game. Give a game, its options, a clock or days, a side, "
        "and rated or casual, as in: renju opening rif 10m+5s white rated"
    )
    NO_VALUE = N_("{word} needs a value after it.")
    CLOCK_AND_DAYS = N_("A game has a clock or days for a move, but not both.")
    NO_BALANCED_START = N_("These rules have no balanced start.")


def read_terms(text: str, settings: Settings, usual_game: str) -> Terms:
    """Return the terms, with the guest's settings for what is not said. Raises `UnreadableText`."""
    given = _given_terms(text)
    lineup = settings.lineup(given.get("game", usual_game))
    options = {name: value for name, value in given.items() if name in _OPTIONS}
    lineup = lineup.with_rules(rules_for(lineup.rules.name, {**lineup.rules.chosen, **options}))
    clock = read_clock(given["clock"]) if "clock" in given else lineup.clock
    conditions = Conditions(given.get("rating") == "rated")
    if "days" in given:
        if clock and "clock" in given:
            raise UnreadableText(BadTerms.CLOCK_AND_DAYS())
        if not int(given["days"]):
            raise UnreadableText(HallRefusal.BAD_DAYS(most=MOST_DAYS))
        clock, conditions = None, replace(conditions, days=int(given["days"]))
    if given.get("start") == "balanced" and not has_balanced_start(lineup.rules):
        raise UnreadableText(BadTerms.NO_BALANCED_START())
    is_balanced = given["start"] == "balanced" if "start" in given else lineup.starts_balanced
    return Terms(lineup.rules, clock, side_named(given.get("side", "")), is_balanced, conditions)


def _given_terms(text: str) -> dict[str, str]:
    """Return each value under the name of its kind, such as `clock` or `size`."""
    line = _NUMBER_AND_UNIT.sub("", " ".join(plain_form(text).lower().replace(",", " ").split()))
    words = iter(_DAYS.sub(r"\1d", line).split())
    given = {}
    for word in words:
        name = unalias(word, TERM_ALIASES)
        if name in _OPTIONS or name == "clock":
            given[name] = next(words, "")
            if not given[name]:
                raise UnreadableText(BadTerms.NO_VALUE(word=quoted(word)))
        else:
            kind, value = _lone_term(name)
            given[kind] = value
    return given


def _lone_term(word: str) -> tuple[str, str]:
    """Return the kind and the value of a term that needs no name before it."""
    days = _DAYS.fullmatch(word)
    if days:
        return "days", days[1]
    if word in ("rated", "casual"):
        return "rating", word
    if word in ("balanced", "usual"):
        return "start", word
    if side_named(word):
        return "side", word
    with suppress(UnreadableText):
        return "game", game_named(word).name
    with suppress(UnreadableText):
        read_clock(word)
        return "clock", word
    raise UnreadableText(BadTerms.UNKNOWN(word=quoted(word)))
