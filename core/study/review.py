"""What the engine has found in a game so far, and what follows from that."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from core.game.game import Game
from core.rules.actions import Action
from core.rules.position import Colour
from core.strategies.analysis import EVEN, Line
from core.study.verdict import Mark, Verdict, final_line, line_into, share

_STILL_IN_THE_GAME = 35  # Points of a hundred games.


class Finding(NamedTuple):
    best: Line
    #: The time that the search was given.
    seconds: float


@dataclass(frozen=True)
class Review:
    """A position goes by the number of entries that lead to it, and a move by its position."""

    game: Game
    findings: Mapping[int, Finding] = field(default_factory=dict)
    #: The time for the whole game with which it was completed, or 0 while it is not.
    completed_in: float = 0.0

    @cached_property
    def length(self) -> int:
        """Without a resignation or the like, which changes nothing on the board."""
        return sum(isinstance(entry.action, Action) for entry in self.game.history)

    @cached_property
    def to_search(self) -> list[int]:
        """In an opening rule's steps the aim is balance, so the strongest move is no measure."""
        return [
            at
            for at, it in enumerate(self.game.positions[: self.length + 1])
            if not (it.in_opening or it.forced_action or it.outcome)
        ]

    def with_finding(self, at: int, finding: Finding) -> "Review":
        earlier = self.findings.get(at)
        if earlier and earlier.best.exact and not finding.best.exact:
            finding = Finding(earlier.best, finding.seconds)
        return replace(self, findings={**self.findings, at: finding})

    @cached_property
    def verdicts(self) -> dict[int, Verdict]:
        return {at: it for at, it in reversed(self._judged.items()) if isinstance(it, Verdict)}

    def best_at(self, at: int) -> Line | None:
        judged = self._judged.get(at)
        return judged.best if isinstance(judged, Verdict) else judged

    def mover(self, at: int) -> Colour:
        return self.game.positions[at].to_move

    def marked(self, least: Mark = Mark.INACCURACY) -> list[int]:
        return [at for at, verdict in self.verdicts.items() if verdict.mark >= least]

    def marks_of(self, colour: Colour) -> Counter[Mark]:
        return Counter(self.verdicts[at].mark for at in self.marked() if self.mover(at) is colour)

    def turning_point(self, winner: Colour | None) -> int | None:
        """The last mistake that the loser made while still in the game, or else the worst."""
        slips = {at: self.verdicts[at] for at in self.marked() if self.mover(at) is not winner}
        fatal = [
            at
            for at, it in slips.items()
            if winner and share(it.best) >= _STILL_IN_THE_GAME > share(it.played)
        ]
        if fatal:
            return fatal[-1]
        return max(slips, key=lambda at: _cost(slips[at]), default=None)

    @cached_property
    def _judged(self) -> dict[int, Verdict | Line]:
        """From the end back, so that what is proved later counts earlier too."""
        judged: dict[int, Verdict | Line] = {}
        reply: Line | None = None
        for at in range(self.length, -1, -1):
            played, finding = self._played(at, reply), self.findings.get(at)
            known: Verdict | Line | None = finding and finding.best
            if finding and played:
                known = Verdict.of(played, finding.best)
            elif self.game.positions[at].forced_action:
                known = played
            if known:
                judged[at] = known
            reply = known.best if isinstance(known, Verdict) else known
        for at, it in judged.items():
            if isinstance(it, Verdict) and isinstance(before := judged.get(at - 1), Verdict):
                judged[at] = it.after(before.played)
        return judged

    def _played(self, at: int, reply: Line | None) -> Line | None:
        action = self.game.history[at].action if at < self.length else None
        if not isinstance(action, Action):
            return None
        if (after := self.game.positions[at + 1]).outcome:
            return final_line(action, self.mover(at), after)
        return reply and line_into(action, reply)


def _cost(verdict: Verdict) -> tuple[float, float]:
    return share(verdict.best) - share(verdict.played), verdict.loss


def black_lead(line: Line, mover: Colour) -> float:
    """Black's discs ahead, or chances above even."""
    lead = line.value - EVEN * line.is_chance
    return lead if mover is Colour.BLACK else -lead
