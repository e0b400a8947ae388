"""A review in words, alike on the screen and on the command line."""

from core.game.document import write_entry
from core.game.game import Game
from core.game.setup import HUMAN
from core.records.record import Record
from core.rules.grid import Grid
from core.rules.position import Colour
from core.strategies.analysis import Line
from core.study.review import Review
from core.study.verdict import Fault, Mark, Verdict
from tui import wording

SIGNS = {Mark.INACCURACY: "?!", Mark.MISTAKE: "?", Mark.BLUNDER: "??"}
_PLURALS = {Mark.INACCURACY: "inaccuracies", Mark.MISTAKE: "mistakes", Mark.BLUNDER: "blunders"}


def player(record: Record, colour: Colour) -> str:
    name = record.details.name_of(colour)
    if name == HUMAN:
        return wording.side_name(record.game, colour)
    return name or side(record.game, colour)


def side(game: Game, colour: Colour) -> str:
    return wording.in_looks(game, str(colour))


def matchup(record: Record) -> str:
    return " vs ".join(player(record, colour) for colour in Colour)


def ending(record: Record) -> str:
    game = record.game
    if outcome := game.outcome:
        return wording.in_looks(game, f"{outcome}: {outcome.reason}.")
    stated = f" The file says {record.stated}." if record.stated else ""
    return wording.in_looks(game, f"Unfinished.{stated}")


def move_number(game: Game, at: int) -> int:
    """Of the stone that is placed in this position, or that comes next."""
    return wording.stones_before_the_first_move(game) + len(game.rewound_to(at).points_played) + 1


def move(game: Game, at: int) -> str:
    """Such as `23. f5`."""
    number = f"{move_number(game, at)}. " if game.history[at].point else ""
    return number + write_entry(game.rules.grid, game.history[at])


def worth(line: Line) -> str:
    """For the mover. An estimate always says that it is one."""
    return wording.verdict(line) if line.exact else f"about {wording.value(line)}"


def harm(verdict: Verdict) -> str:
    best, played = verdict.best, verdict.played
    now, then = wording.moves_to_the_end(played), wording.moves_to_the_end(best)
    match verdict.fault:
        case Fault.MISSED_WIN:
            return f"Misses a win in {then}" + (f", and loses in {now}." if now else ".")
        case Fault.ALLOWED_WIN:
            return f"Allows a forced win in {now}."
        case Fault.SLOWER_WIN:
            return f"Wins in {now}, but there was a win in {then}."
    change = f"{wording.value(best)} → {wording.value(played)}"
    if best.is_chance:
        return f"The chances fall: about {change}."
    discs = wording.count(int(verdict.loss), "disc")
    return (
        f"Loses exactly {discs}: {change}."
        if verdict.is_exact
        else f"Loses about {discs}: {change}."
    )


def line_of(grid: Grid, line: Line, most: int = 12) -> str:
    return " ".join(wording.play_of(grid, line).split()[:most])


def tally(review: Review, colour: Colour) -> str:
    marks = review.marks_of(colour)
    return ", ".join(
        f"{marks[it]} {it.name.lower() if marks[it] == 1 else plural}"
        for it, plural in _PLURALS.items()
    )


def turning(record: Record, review: Review) -> str:
    result, game = record.result, record.game
    if (at := review.turning_point(result.winner if result else None)) is None:
        return "No one mistake turned this game." if review.verdicts else ""
    played = f"{side(game, review.mover(at))}'s {write_entry(game.rules.grid, game.history[at])}"
    return f"The game turned on move {move_number(game, at)}, {played}."


def mistake(review: Review, at: int) -> str:
    game, verdict = review.game, review.verdicts[at]
    return (
        f"{move(game, at)}{SIGNS[verdict.mark]} by {side(game, review.mover(at))}. {harm(verdict)} "
        f"Better: {line_of(game.rules.grid, verdict.best, most=6)}"
    )


def summary(record: Record, review: Review) -> list[str]:
    tallies = (f"{player(record, colour)}: {tally(review, colour)}." for colour in Colour)
    return [it for it in (ending(record), turning(record, review), *tallies) if it]
