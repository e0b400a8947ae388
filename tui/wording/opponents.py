"""The computer opponents: their readable names, their groups, and how each plays."""

import re

from core.players.catalogue import Opponent, OpponentGroup
from core.rules.rules import Rules
from tui.i18n import _, pgettext

#: The cells that mode select has for a name, and for a description.
NAME_CELLS, DESCRIPTION_CELLS = 14, 39


def word_group(group: OpponentGroup) -> str:
    names = {
        OpponentGroup.LEVELS: pgettext("opponents", "Levels"),
        OpponentGroup.CLASSIC: pgettext("opponents", "Classic"),
        OpponentGroup.OWN_ENGINES: pgettext("opponents", "Your engines"),
    }
    return names[group]


def word_opponent(opponent: Opponent) -> str:
    """Return a name for a list. An external engine's may not fit in `NAME_CELLS`."""
    return opponent.name if opponent.outside else word_strategy(opponent.name)


def word_strategy(name: str) -> str:
    """Return `Level 2` for `level-2`, and so on. A name that is not one of ours stays as it is."""
    if re.fullmatch("level-[1-9]", name):
        return _("Level {number}").format(number=name.removeprefix("level-"))
    names = {
        "master": pgettext("opponent", "Master"),
        "random": pgettext("opponent", "Random"),
        "fewest-flips": pgettext("opponent", "Fewest flips"),
        "most-flips": pgettext("opponent", "Most flips"),
        "hybrid": pgettext("opponent", "Hybrid"),
        "greedy": pgettext("opponent", "Greedy"),
        "composite": pgettext("opponent", "Composite"),
        "search-1": pgettext("opponent", "Search 1"),
        "search-2": pgettext("opponent", "Search 2"),
        "search-3": pgettext("opponent", "Search 3"),
        "line-score": pgettext("opponent", "Line score"),
        "pattern": pgettext("opponent", "Pattern"),
        "win-table": pgettext("opponent", "Win table"),
        "search": pgettext("opponent", "Search"),
    }
    return names.get(name, name)


def word_opponent_in_sentence(opponent: Opponent) -> str:
    """Return a name to follow "against": `level 2`, `the master`, `Most flips`."""
    if opponent.group is not OpponentGroup.LEVELS:
        return word_opponent(opponent)
    if opponent.name == "master":
        return pgettext("opponent", "the master")
    return _("level {number}").format(number=opponent.name.removeprefix("level-"))


def describe_opponent(opponent: Opponent, rules: Rules) -> str:
    """Return how an opponent plays this game, in at most `DESCRIPTION_CELLS`."""
    if opponent.outside:
        return _("Your own engine, by {protocol}").format(protocol=opponent.outside.protocol)
    descriptions = {
        "random": _("Plays any legal move"),
        "master": _("The engine at full strength"),
        **(_reversi_descriptions() if rules.name == "reversi" else _row_game_descriptions()),
    }
    return descriptions.get(opponent.name, "")


def _reversi_descriptions() -> dict[str, str]:
    return {
        "fewest-flips": _("Flips as few as it can"),
        "most-flips": _("Flips as many as it can"),
        "hybrid": _("Takes corners and edges, then grabs"),
        "greedy": _("Plans a big haul, and hopes you help"),
        "composite": _("Knows edge shapes; never looks ahead"),
        "search-1": _("Looks 4 ahead for mobility, safe discs"),
        "search-2": _("Looks 5 ahead for corners and edges"),
        "search-3": _("Looks 5 ahead, and knows edge shapes"),
        "level-1": _("A beginner, who wants many discs"),
        "level-2": _("Has noticed that corners matter"),
        "level-3": _("Knows the traps, and is still tempted"),
        "level-4": _("Judges well, but overlooks your reply"),
        "level-5": _("Sees your reply, and often misjudges"),
        "level-6": _("Plays for moves more than for discs"),
        "level-7": _("Looks 3 ahead; counts the last 8"),
        "level-8": _("Looks 4 ahead; counts the last 10"),
        "level-9": _("Looks 5 ahead, and seldom slips"),
    }


def _row_game_descriptions() -> dict[str, str]:
    return {
        "line-score": _("Scores the lines through each cell"),
        "pattern": _("Knows threes, fours and forks"),
        "win-table": _("Counts the rows that can still win"),
        "search": _("Looks as far ahead as its time allows"),
        "level-1": _("A beginner, who often misses a three"),
        "level-2": _("Keen on its own rows, less on yours"),
        "level-3": _("Now and then overlooks your last move"),
        "level-4": _("Blocks well, and plans little"),
        "level-5": _("Knows good shapes; misses no threat"),
        "level-6": _("Sees a four-three coming"),
        "level-7": _("Thinks a few moves ahead"),
        "level-8": _("Wins by chains of threes and fours"),
        "level-9": _("Reads deeply, and seldom slips"),
    }
