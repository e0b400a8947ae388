"""The end of a game: the result in large figures, and the usual next steps as large buttons."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Digits

from core.game.game import Game
from core.rules.position import Colour
from tui.screens.board.status import PanelHeadline
from tui.widgets.buttons import ActionButton, ButtonSpec
from tui.widgets.text import TextLabel, plain
from tui.wording.players import word_side

_POINTS = {Colour.BLACK: "1-0", Colour.WHITE: "0-1", None: "0.5-0.5"}


class Result(NamedTuple):
    """All that the card shows."""

    status: PanelHeadline
    #: Black's comes first, here and in `sides`.
    score: str
    sides: tuple[str, ...]
    next_steps: Sequence[ButtonSpec]
    #: Each has a row of its own, under the next steps.
    other_steps: Sequence[ButtonSpec]
    #: Large figures are made of lines, which not every set of glyphs has.
    is_large: bool
    #: Whether the only person at this keyboard has lost.
    is_lost: bool


def result_of(
    game: Game,
    status: PanelHeadline,
    next_steps: Sequence[ButtonSpec],
    other_steps: Sequence[ButtonSpec],
    *,
    is_large: bool,
) -> Result:
    """Return a finished game's result. Discs count only if it was played to its end."""
    assert game.outcome
    black, white = (game.position.score(colour) for colour in Colour)
    is_counted = game.position.outcome and black is not None
    score = f"{black}-{white}" if is_counted else _POINTS[game.outcome.winner]
    sides = tuple(word_side(colour, game) for colour in Colour)
    people = [colour for colour in Colour if game.player_of(colour).is_person]
    is_lost = [colour.opponent for colour in people] == [game.outcome.winner]
    return Result(status, score, sides, next_steps, other_steps, is_large, is_lost)


class ResultCard(VerticalGroup):
    DEFAULT_CSS = """
    ResultCard {
        TextLabel, #score { text-align: center; color: $on-bright; background: $banner; }
        &.lost TextLabel, &.lost #score { color: $foreground; background: $selected; }
        #result { text-style: bold; }
        #score > TextLabel { width: 1fr; height: 3; content-align: center middle; }
        #score > .figures { width: auto; text-style: bold; }
        #cause { padding: 0 1; }
        #next-steps { margin: 1 0; }
        #next-steps > ActionButton { width: 1fr; height: 3; content-align: center middle; }
        #next-steps > ActionButton:even { margin-left: 1; }
        & > ActionButton { width: 1fr; margin-top: 1; }
    }
    """

    def __init__(self, result: Result) -> None:
        super().__init__()
        self._result = result

    def compose(self) -> ComposeResult:
        status, score, (black, white), next_steps, other_steps, is_large, is_lost = self._result
        self.set_class(is_lost, "lost")
        yield TextLabel(plain(status.headline), id="result")
        with HorizontalGroup(id="score"):
            yield TextLabel(plain(black))
            if is_large:
                yield Digits(score, classes="figures")
            else:
                yield TextLabel(plain(score.replace("-", " - ")), classes="figures")
            yield TextLabel(plain(white))
        yield TextLabel(plain(status.detail), id="cause")
        with HorizontalGroup(id="next-steps"):
            for spec in next_steps:
                yield ActionButton(spec, can_focus=False)
        for spec in other_steps:
            yield ActionButton(spec, can_focus=False)

    def show(self, result: Result) -> None:
        if result != self._result:
            self._result = result
            self.refresh(recompose=True)
