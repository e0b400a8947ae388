"""The hall's tournaments. This imports `core.hall`, so the first screen must not import it."""

import math
from collections.abc import Sequence

from core.hall.tournaments.standings import Standing
from core.hall.tournaments.tournament import DOUBLE_FORFEIT, Pairing, Plan, Stage, Status, System
from core.hall.tournaments.view import TournamentListing
from tui.i18n import _, ngettext, pgettext
from tui.wording.lobby import describe_terms, word_time_left
from tui.wording.players import word_versus
from tui.wording.text import cell_width, join_list, join_sentences, with_label, with_remark


def word_plan(plan: Plan) -> str:
    """Return the system and the game, as a sentence."""
    system = _("Swiss") if plan.system is System.SWISS else _("Round robin")
    count = plan.rounds or 0
    rounds = ngettext("{count} round", "{count} rounds", count).format(count=count) if count else ""
    text = with_label(join_list((system, rounds)), describe_terms(plan.terms))
    return _("{clause}.").format(clause=text)


def word_stage(listing: TournamentListing) -> str:
    """Return how far a tournament has got, in a few words."""
    stages = {
        Stage.SIGN_UP: pgettext("tournament", "open for sign-up"),
        Stage.RUNNING: pgettext("tournament", "round {round} of {rounds}"),
        Stage.FINISHED: pgettext("tournament", "finished"),
        Stage.CANCELLED: pgettext("tournament", "cancelled"),
    }
    return stages[listing.stage].format(round=max(listing.round, 1), rounds=listing.plan.rounds)


def word_listing(listing: TournamentListing) -> str:
    """Return all that a list says of a tournament, as sentences."""
    text = ngettext("{count} player", "{count} players", listing.players)
    state = join_list((word_stage(listing), text.format(count=listing.players)))
    named = _("{clause}.").format(clause=with_label(listing.plan.name, state))
    return join_sentences(named, word_plan(listing.plan), word_own_status(listing))


def word_own_status(listing: TournamentListing) -> str:
    if listing.stage.is_over or not listing.own_status:
        return ""
    return {
        Status.ACTIVE: _("You have joined."),
        Status.WITHDRAWN: _("You are withdrawn, and can join again."),
        Status.REMOVED: _("The host has taken you out of this tournament."),
    }[listing.own_status]


def word_situation(
    listing: TournamentListing, rows: Sequence[Standing], to_next_round: float | None
) -> str:
    """Return who has won, or else what the user waits for. `to_next_round` is in seconds."""
    text = ""
    winners = [row.player for row in rows if row.rank == 1 and row.points]
    if listing.stage is Stage.FINISHED and winners:
        text = _("{name} has won the tournament.")
        if len(winners) > 1:
            text = _("The first place is shared: {name}.")
        text = text.format(name=join_list(winners))
    elif listing.stage is Stage.SIGN_UP:
        text = _("It begins when the host starts it.")
    elif to_next_round is not None:
        left = word_time_left(max(math.ceil(to_next_round), 1))
        text = _("The next round begins in {time}.").format(time=left)
    is_plain = listing.own_status is Status.ACTIVE and listing.stage is Stage.RUNNING
    return text if is_plain else join_sentences(word_own_status(listing), text)


def explain_tournaments() -> list[str]:
    return [
        _(
            "You are called to the board when your game begins. Whoever is named first has Black. "
            "If you do not come in time, you forfeit that game."
        ),
        _(
            "A win is 1 point and a draw is half. Ties are broken by Buchholz (your opponents' "
            "points), Sonneborn–Berger (the points of those whom you have beaten, and half for a "
            "draw), the direct encounter, and wins."
        ),
    ]


def word_round(round: int) -> str:
    return _("Round {round}").format(round=round)


def word_players_of(pairing: Pairing) -> str:
    return word_versus(pairing.first, pairing.second) if pairing.second else pairing.first


def word_score_of(pairing: Pairing) -> str:
    """Return a pairing's score in brief, such as `1–0`."""
    score = pairing.score
    if not score:
        return pgettext("a tournament's game", "in play")
    if not pairing.second:
        return pgettext("a round without an opponent", "bye")
    return "–".join("½" if points == 0.5 else f"{points:g}" for points in score[:2])


def word_pairing(pairing: Pairing) -> str:
    """Return a pairing and what has come of it, as a sentence."""
    first, second, score = pairing.first, pairing.second, pairing.score
    if not score:
        text = _("{first} plays {second}.")
    elif not second:
        text = _("{first} has a bye, for a point.") if score.first else _("{first} has a bye.")
    elif score == DOUBLE_FORFEIT:
        text = _("{first} and {second} have both forfeited.")
    elif score.first == score.second:
        text = _("{first} has drawn with {second}.")
    elif score.is_played and score.first:
        text = _("{first} has beaten {second}.")
    elif score.is_played:
        text = _("{first} has lost to {second}.")
    elif score.first:
        text = _("{first} has won against {second} by forfeit.")
    else:
        text = _("{first} has lost to {second} by forfeit.")
    return text.format(first=first, second=second)


def word_name_in(row: Standing) -> str:
    withdrawn = pgettext("a tournament's player", "withdrawn")
    return with_remark(row.player, withdrawn) if row.has_withdrawn else row.player


def word_standing(row: Standing) -> str:
    """Return a row of the standings as a sentence."""
    figures = join_list(f"{heading} {figure}" for heading, figure in figures_of(row).items())
    return _("{clause}.").format(clause=with_label(f"{row.rank}. {word_name_in(row)}", figures))


def standings_table(rows: Sequence[Standing]) -> list[str]:
    """Return the lines of a table, which begins with its headings. It needs a row."""
    table = [["", pgettext("in a tournament", "Player"), *figures_of(rows[0])]]
    table += [[f"{row.rank}.", word_name_in(row), *figures_of(row).values()] for row in rows]
    widths = [max(map(cell_width, column)) for column in zip(*table, strict=True)]

    def padded(column: int, text: str) -> str:
        padding = " " * (widths[column] - cell_width(text))
        return text + padding if column == 1 else padding + text

    return ["  ".join(padded(*cell) for cell in enumerate(line)) for line in table]


def figures_of(row: Standing) -> dict[str, str]:
    """Return a row's points, tie-breaks and rating, by their headings."""
    figures = {
        pgettext("in a tournament", "Points"): row.points,
        pgettext("tie-break", "Buchholz"): row.buchholz,
        pgettext("tie-break, Sonneborn–Berger", "S–B"): row.sonneborn_berger,
        pgettext("tie-break, direct encounter", "Direct"): row.direct_encounter,
        pgettext("tie-break", "Wins"): row.wins,
        pgettext("in a tournament", "Rating"): row.rating,
    }
    return {heading: f"{figure:g}" for heading, figure in figures.items() if figure is not None}
