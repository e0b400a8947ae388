"""The fields of mode select. Each reads to a new `Lineup`."""

from dataclasses import replace
from functools import partial

from core.game.game import Game
from core.game.setup import Mode, Player, Seat
from core.players.catalogue import OpponentGroup
from core.rules.position import Colour
from core.storage.settings.lineup import Lineup
from tui.i18n import _, pgettext
from tui.screens.game_fields import clock_field, option_fields, start_fields
from tui.screens.opponent_rows import by_group, opponent_row
from tui.widgets.form import Field
from tui.widgets.picker import PickerOption
from tui.widgets.text import FittedText, plain
from tui.wording.opponents import describe_opponent, word_group
from tui.wording.players import word_seat, word_side, word_what_a_coach_does


def first_position(lineup: Lineup) -> Game:
    """Return the game as it would begin, before any lot or balanced start is drawn."""
    return Game.replay(replace(lineup, by_lot=False).new_setup())


def main_fields(lineup: Lineup, has_engines: bool) -> list[Field]:
    """Return the fields that are always in view. Without engines, two people is the only mode."""
    fields = [*(_side_field(lineup, seat) for seat in Seat), clock_field(lineup)]
    return [_mode_field(lineup), *fields] if has_engines else fields


def folded_fields(lineup: Lineup) -> list[Field]:
    """Return the fields that are rarely changed."""
    options = [PickerOption(plain(_("As chosen")), False), PickerOption(plain(_("By lot")), True)]
    lot = Field(
        "lot",
        pgettext("who plays which", "Colours"),
        options,
        lineup.by_lot,
        lambda by_lot: replace(lineup, by_lot=by_lot),
    )
    return [*option_fields(lineup), lot, *start_fields(lineup)]


def _mode_field(lineup: Lineup) -> Field:
    """Return the choice of who plays. A value is a mode, and whether a coach comes with it."""
    modes = {
        (Mode.TWO_PEOPLE, False): _("Two people"),
        (Mode.PERSON_FIRST, False): _("You move first"),
        (Mode.PERSON_SECOND, False): _("You move second"),
        (Mode.COMPUTERS, False): _("Two computers"),
        (Mode.PERSON_FIRST, True): _("First, coached"),
        (Mode.PERSON_SECOND, True): _("Second, coached"),
    }

    def read(value: tuple[Mode, bool]) -> Lineup:
        mode, coached = value
        return replace(lineup, mode=mode, coached=coached)

    options = [PickerOption(plain(label), value) for value, label in modes.items()]
    about = word_what_a_coach_does() if lineup.has_coach else ""
    return Field("mode", _("Mode"), options, (lineup.mode, lineup.has_coach), read, about)


def _side_field(lineup: Lineup, seat: Seat) -> Field:
    """Return a side's choice of strategy, which is disabled while a person has that side."""
    game, colour = first_position(lineup), list(Colour)[seat]
    name, label = colour.value, word_side(colour, game)
    if lineup.mode.has_person_in(seat):
        person = PickerOption(plain(word_seat(game.setup, seat)), None)
        return Field(name, label, [person], None, note="", disabled=True)
    chosen = next(
        opponent for opponent in lineup.opponents if opponent.name == lineup.strategies[seat]
    )
    return Field(
        name,
        label,
        _opponent_options(lineup),
        chosen.name,
        lambda strategy: lineup.with_player(seat, Player(strategy)),
        note=describe_opponent(chosen, lineup.rules),
    )


def _opponent_options(lineup: Lineup) -> list[PickerOption]:
    options = []
    for group, opponents in by_group(lineup.opponents).items():
        heading = plain(word_group(group), "bold $accent")
        if group is OpponentGroup.CLASSIC and opponents[0].classic_rank:
            heading += plain("   ") + plain(
                _("The numbered ones are the original six"), "$text-muted"
            )
        options.append(PickerOption(heading, group, is_heading=True))
        for opponent in opponents:
            row = FittedText(partial(opponent_row, opponent, lineup.rules))
            options.append(PickerOption(row, opponent.name))
    return options
