"""The fields that choose a game, its options and its clock. Each reads to a new `Lineup`."""

from dataclasses import replace
from functools import partial

from core.game.clock import NO_CLOCK, ON_OFFER, read_clock, write_clock
from core.players.balanced_start import has_balanced_start
from core.rules.actions import UnreadableText
from core.rules.games import rules_for
from core.rules.rules import Option
from core.storage.settings.lineup import Lineup
from core.storage.settings.settings import Settings
from tui.i18n import _, pgettext
from tui.widgets.form import Field
from tui.widgets.picker import PickerOption
from tui.widgets.text import plain
from tui.wording.options import describe_option_value, word_option, word_option_value


def with_game(lineup: Lineup, settings: Settings, game: str) -> Lineup:
    """Return the settings' lineup for another game, but with what the user has changed."""
    if game == lineup.rules.name:
        return lineup
    usual = settings.lineup(lineup.rules.name)
    changed = {
        name: getattr(lineup, name)
        for name in ("mode", "clock", "by_lot", "coached", "balanced")
        if getattr(lineup, name) != getattr(usual, name)
    }
    return replace(settings.lineup(game), **changed)


def clock_field(lineup: Lineup) -> Field:
    chosen = write_clock(lineup.clock)
    options = [
        PickerOption(plain(pgettext("clock", "None") if clock == NO_CLOCK else clock), clock)
        for clock in dict.fromkeys((*ON_OFFER, chosen))
    ]
    return Field(
        "clock",
        _("Clock"),
        options,
        chosen,
        lambda text: replace(lineup, clock=read_clock(text)),
        about=_("Each side's time for the game. With +2s, each move adds two seconds."),
        question=_(
            "Type a value, such as 10m+5s: ten minutes, and five seconds more for each move."
        ),
    )


def start_fields(lineup: Lineup) -> list[Field]:
    """Return the choice of a balanced start, or nothing under rules that have none."""
    if not has_balanced_start(lineup.rules):
        return []
    names = {False: pgettext("start", "Usual"), True: pgettext("start", "Balanced")}
    field = Field(
        "balanced",
        pgettext("of a game", "Start"),
        [PickerOption(plain(name), value) for value, name in names.items()],
        lineup.balanced,
        lambda balanced: replace(lineup, balanced=balanced),
        about=_("A balanced start plays the first moves for both sides: a random, even opening."),
    )
    return [field]


def option_fields(lineup: Lineup) -> list[Field]:
    """Return a field for each of the game's options that has something to choose."""
    return [
        _option_field(lineup, option) for option in lineup.rules.options if len(option.choices) > 1
    ]


def _option_field(lineup: Lineup, option: Option) -> Field:
    chosen = lineup.rules.chosen[option.name]
    options = [
        PickerOption(plain(word_option_value(option, value)), value)
        for value in dict.fromkeys((*option.choices, chosen))
    ]
    question = (
        _("Type a value, such as 13 or 12x8.") if option.name == "size" else _("Type a value.")
    )
    return Field(
        option.name,
        word_option(option),
        options,
        chosen,
        partial(_with_option, lineup, option),
        about=describe_option_value(option, chosen),
        question=question if option.open_ended else "",
    )


def _with_option(lineup: Lineup, option: Option, value: str) -> Lineup:
    """Set an option. A later one that no longer fits goes back to its default."""
    rules = lineup.rules
    chosen = {**rules.chosen, option.name: value}
    try:
        return lineup.with_rules(rules_for(rules.name, chosen))
    except UnreadableText:
        earlier = rules.options[: rules.options.index(option) + 1]
        kept = {before.name: chosen[before.name] for before in earlier}
        return lineup.with_rules(rules_for(rules.name, kept))
