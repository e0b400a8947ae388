"""What a match prints: its running score, and its result in words or as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from core.players.sprt import BOUND, Sprt
from core.players.tally import Tally
from tui.cli.progress import StatusLine
from tui.i18n import _, ngettext
from tui.wording.text import join_list

_BETWEEN_LINES = 15.0  # Seconds, where standard error is not a terminal.


class RunningScore(StatusLine):
    """Reports a match of at most so many games on standard error."""

    def __init__(self, games: int, sprt: Sprt | None) -> None:
        super().__init__(_BETWEEN_LINES, _BETWEEN_LINES)
        self._games, self._sprt = games, sprt

    def show(self, tally: Tally) -> None:
        if not (self.is_redrawn or self.is_due):
            return
        low, high = tally.share_interval
        text = _("Game {played}/{games}: {results}, {share:.1%} ({low:.1%} to {high:.1%})").format(
            played=tally.games,
            games=self._games,
            results=f"+{tally.wins} ={tally.draws} -{tally.losses}",
            share=tally.share,
            low=low,
            high=high,
        )
        if self._sprt:
            text = join_list([text, f"LLR {self._sprt.llr(tally.pairs):+.2f}"])
        self.write(text)


def data_of(tally: Tally, names: Sequence[str], sprt: Sprt | None) -> dict[str, object]:
    """Return the result for `--json`."""
    return {
        "a": names[0],
        "b": names[1],
        "wins": tally.wins,
        "draws": tally.draws,
        "losses": tally.losses,
        "pairs": tally.pairs,
        "distinct": tally.distinct,
        "score": round(100 * tally.share, 2),
        "score_interval": [round(100 * share, 2) for share in tally.share_interval],
        "elo": tally.elo,
        "elo_interval": list(tally.elo_interval),
        "sprt": _sprt_data(tally, sprt) if sprt else None,
        "move_seconds": [
            {key: round(seconds, 4) for key, seconds in asdict(timing).items()}
            for timing in tally.timings
        ],
    }


def _sprt_data(tally: Tally, sprt: Sprt) -> dict[str, object]:
    return {
        **asdict(sprt),
        "llr": round(sprt.llr(tally.pairs), 3),
        "bounds": [round(-BOUND, 3), round(BOUND, 3)],
        "accepted": sprt.accepted(tally.pairs),
    }


def report(tally: Tally, names: Sequence[str], sprt: Sprt | None) -> Iterator[str]:
    """Yield the lines of the result."""
    yield ngettext(
        "{a} against {b}, {games} game: {wins} won, {draws} drawn, {losses} lost ({share})",
        "{a} against {b}, {games} games: {wins} won, {draws} drawn, {losses} lost ({share})",
        tally.games,
    ).format(
        a=names[0],
        b=names[1],
        games=tally.games,
        wins=tally.wins,
        draws=tally.draws,
        losses=tally.losses,
        share=f"{tally.share:.0%}",
    )
    if any(tally.pairs):
        yield ngettext(
            "{count} pair of games: {name} scored 0, 0.5, 1, 1.5 and 2 in {counts}",
            "{count} pairs of games: {name} scored 0, 0.5, 1, 1.5 and 2 in {counts}",
            sum(tally.pairs),
        ).format(count=sum(tally.pairs), name=names[0], counts=join_list(map(str, tally.pairs)))
    least, most = tally.share_interval
    text = _("Score {share:.1%} (95% interval {low:.1%} to {high:.1%})")
    yield text.format(share=tally.share, low=least, high=most)
    low, high = tally.elo_interval
    text = _("Elo {elo:+} (95% interval {low:+} to {high:+})")
    yield text.format(elo=tally.elo, low=low, high=high)
    if sprt:
        yield _verdict(tally, sprt)
    if tally.distinct < tally.games:
        yield ngettext(
            "Only {count} game was distinct, so the interval is too narrow.",
            "Only {count} games were distinct, so the interval is too narrow.",
            tally.distinct,
        ).format(count=tally.distinct)
    for name, timing in zip(names, tally.timings, strict=True):
        yield _(
            "{name}: {mean:.2f} s a game; 95% of moves within {p95:.3f} s, "
            "the longest {longest:.3f} s"
        ).format(name=name, mean=timing.total / tally.games, p95=timing.p95, longest=timing.longest)


def _verdict(tally: Tally, sprt: Sprt) -> str:
    texts = {
        "H0": _("SPRT accepts H0: Elo {elo0:+g} rather than {elo1:+g} ({llr})"),
        "H1": _("SPRT accepts H1: Elo {elo1:+g} rather than {elo0:+g} ({llr})"),
        None: _("SPRT has not decided between Elo {elo0:+g} and {elo1:+g} ({llr})"),
    }
    llr = _("LLR {llr:+.2f}, bounds {low:+.2f} and {high:+.2f}").format(
        llr=sprt.llr(tally.pairs), low=-BOUND, high=BOUND
    )
    return texts[sprt.accepted(tally.pairs)].format(elo0=sprt.elo0, elo1=sprt.elo1, llr=llr)
