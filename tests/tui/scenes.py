"""Every screen and dialog, each reached by keys alone, so that it works in any language."""

import os
import sys
import time
from contextlib import asynccontextmanager, chdir, contextmanager
from datetime import UTC, datetime
from typing import NamedTuple

from core.game.clock import Clock
from core.game.game import Ending, Game
from core.game.setup import Seat
from core.hall.terms import Terms
from core.rules.games import rules_for
from core.rules.position import Colour
from core.storage.autosave import Autosave
from core.storage.save import Save
from core.storage.slots import Slots
from tests.games import (
    BEFORE_A_WIPE_OUT,
    BLACK_MUST_PASS,
    MIDGAME,
    ONLY_BLOCK_IS_A_FOUL,
    coached,
    eventually,
    game_of,
    leave_unfinished,
    rows_game,
    with_balanced_start,
)
from tests.hall import an_evening, key_of
from tests.tui.library import a_league, collect
from tests.tui.user import as_a_guest, at_the_app

GAME = game_of(MIDGAME, white="search-3")
LONG_AGO = datetime(2020, 3, 14, 15, 9, tzinfo=UTC)
WON_BY_X = rows_game("tictactoe", "5 2 1 9 7 3 4")
#: The computer threatens the top row, so 4 is a blunder.
COACHED = coached(rows_game("tictactoe", "5 1 9 2", white="search"))
LOST_TO_THE_COMPUTER = rows_game("tictactoe", "5 1 9 2 4 3", white="search")
BALANCED = with_balanced_start(game_of("f5 f4 c3 c4 d3 f6 g4 c2", white="search-3"))
SETTINGS = "play.pace = 0\ndisplay.animation = false\nplay.pass_notice = 60\n"


class Scene(NamedTuple):
    #: Where it begins: a game on the board, "hall", or None for the restore screen.
    start: Game | str | None
    keys: str = ""
    #: Pressed once the review or the import that `keys` has begun is done.
    then: str = ""
    #: Whether the library has a large collection.
    has_league: bool = False


SCREENS = {
    "restore": Scene(None),
    "mode_select": Scene(None, "l"),
    "mode_select_options": Scene(None, "l right right down down down down enter down down right"),
    "board": Scene(GAME, "tab"),
    "library": Scene(None, "l b"),
    "library_table": Scene(None, "l b down down down", has_league=True),
    "review": Scene(WON_BY_X, "v", ","),
    "editor": Scene(WON_BY_X, "v", "$ 6"),
    "settings": Scene(None, "ctrl+x"),
    "lobby": Scene("hall"),
    "learn": Scene(None, "l h"),
    "lesson": Scene(None, "l h right enter"),
}
STATES = {
    "opponents": Scene(None, "l down down space"),
    "two_computers_chosen": Scene(None, "l down right right down down down right"),
    "slot_chosen": Scene(None, "l up up"),
    "restore_after_restart": Scene(GAME, "ctrl+r"),
    "restore_cleared": Scene(None, "n e"),
    "looking_back": Scene(GAME, "pageup pageup c 2 enter"),
    "pass": Scene(game_of(diagram=BLACK_MUST_PASS)),
    "result": Scene(game_of(f"{BEFORE_A_WIPE_OUT} c5", white="greedy")),
    "computers": Scene(game_of("f5", "random", "hybrid")),
    "gomoku_20": Scene(rows_game("gomoku", "j10 k11 k10 l10 i10 j12 h10 m9 g10", size=20)),
    "renju_foul": Scene(rows_game("renju", ONLY_BLOCK_IS_A_FOUL), "# g 7 enter"),
    "renju_offers": Scene(rows_game("renju", "h8 h9 i9 swap i8 g7 j9", opening="rif")),
    "renju_count": Scene(rows_game("renju", "h8 h9 i9 swap i8", opening="soosorv-8"), "tab"),
    "swap2": Scene(rows_game("gomoku", "h8 h9 i9", opening="swap2")),
    "tictactoe": Scene(rows_game("tictactoe", "5 1", white="search"), "right"),
    "library_empty_filter": Scene(None, "l b shift+tab left"),
    "library_filtered": Scene(
        None, "l b right f 王 tab right tab tab 1 9 9 0 - enter", has_league=True
    ),
    "study_variation": Scene(WON_BY_X, "v", ", down right 8 ' 5 & 4 3 ("),
    "review_retry": Scene(WON_BY_X, "v", "! ctrl+f"),
    "review_answer": Scene(WON_BY_X, "v", "! ctrl+f ctrl+f"),
    "review_reason": Scene(LOST_TO_THE_COMPUTER, "v", ","),
    "balanced_chosen": Scene(None, "l down down down down enter down down right"),
    "balanced_start": Scene(BALANCED),
    "coached_chosen": Scene(None, "l down right right right"),
    "coach_asks": Scene(COACHED, "4"),
    "hint_reason": Scene(COACHED, "ctrl+f"),
    "engine": Scene(WON_BY_X, "v", "home right %"),
    "engine_preview": Scene(WON_BY_X, "v", "home right right % )"),
    "engine_threat": Scene(WON_BY_X, "v", "home right right right f4 2"),
    "explorer": Scene(WON_BY_X, "v", "home [ down"),
    "explorer_engine": Scene(WON_BY_X, "v", "home right [ %"),
    "editor_unplayable": Scene(WON_BY_X, "v", "$ tab 5 8"),
    "learn_progress": Scene(None, "l h down enter ctrl+f ctrl+f ctrl+f escape"),
    "puzzle": Scene(None, "l h right right down enter ctrl+f"),
    "puzzle_failed": Scene(None, "l h right down enter a 1 enter"),
    "line": Scene(None, "l h down down down down down enter enter down enter"),
    "line_slip": Scene(None, "l h down down down down down enter enter down enter f 4 enter"),
    "hall_game": Scene("hall", "enter"),
}
DIALOGS = {
    "menu": Scene(GAME, "ctrl+o"),
    "help": Scene(GAME, "?"),
    "mode_select_help": Scene(None, "l ?"),
    "save": Scene(GAME, "ctrl+s"),
    "overwrite": Scene(GAME, "ctrl+s 1"),
    "resign": Scene(GAME, "ctrl+g"),
    "draw": Scene(game_of("f5"), "ctrl+d"),
    "clock_prompt": Scene(None, "l down down down = 9 9 9 h enter"),
    "new_study": Scene(None, "l b j"),
    "new_study_start": Scene(None, "l j"),
    "library_menu": Scene(None, "l b ctrl+o"),
    "import": Scene(None, "l b i enter"),
    "paste": Scene(None, "l b p"),
    "which_rules": Scene(None, "l b p h 8 space i 9 enter"),
    "export_format": Scene(None, "l b w"),
    "export_name": Scene(None, "l b w 1"),
    "find": Scene(None, "l b f"),
    "collections": Scene(None, "l b q", has_league=True),
    "remove_collection": Scene(None, "l b q d", has_league=True),
    "standings": Scene(None, "l b r"),
    "summary": Scene(WON_BY_X, "v", "u"),
    "summary_habits": Scene(rows_game("tictactoe", "5 2 1 9 7 3 4", black="search"), "v", "u"),
    "comment": Scene(WON_BY_X, "v", "; 1 enter 2"),
    "judge": Scene(WON_BY_X, "v", "'"),
    "pens": Scene(WON_BY_X, "v", "&"),
    "label": Scene(WON_BY_X, "v", "& 6 6"),
    "numbers": Scene(WON_BY_X, "v", "#"),
    "title": Scene(WON_BY_X, "v", "f2"),
    "search_comments": Scene(WON_BY_X, "v", '" 1 enter'),
    "comments_found": Scene(WON_BY_X, "v", '; 1 escape " 1 enter'),
    "play_on": Scene(WON_BY_X, "v", "left >"),
    "play_on_against": Scene(WON_BY_X, "v", "left > 1"),
    "explorer_limit": Scene(WON_BY_X, "v", ":"),
    "explorer_side": Scene(WON_BY_X, "v", ": 2"),
    "whose_win": Scene(WON_BY_X, "v", "home f5"),
    "editor_paste": Scene(WON_BY_X, "v", "$ f3 z enter"),
    "editor_copy": Scene(WON_BY_X, "v", "$ ctrl+k"),
    "themes": Scene(None, "l h down down down enter"),
    "own_positions": Scene(None, "l h down down down down down down down enter enter"),
    "openings": Scene(None, "l h down down down down down enter"),
    "openings_found": Scene(None, "l h down down down down down enter f 5 d 6 c 3"),
    "practice_colour": Scene(None, "l h down down down down down enter enter"),
    "practice_stop": Scene(
        None,
        "l h down down down down down enter enter enter ctrl+f ctrl+f escape "
        "down down down down down enter enter down down enter",
    ),
    "offer": Scene("hall", "o right right"),
    "guests": Scene("hall", "g"),
    "rename": Scene("hall", "a"),
    "ssh_keys": Scene("hall", "9"),
}
SCENES = SCREENS | STATES | DIALOGS


@asynccontextmanager
async def scene(name, folders, size=(80, 24), settings=""):
    """Yield a user who has this scene in front of them."""
    start, keys, then, has_league = SCENES[name]
    if has_league:
        collect(folders, "联赛", a_league())
    opening = _in_the_hall if start == "hall" else _at_home
    with _in_greenwich(), chdir(folders.data):
        async with opening(folders, start, SETTINGS + settings, size) as user:
            await user.presses(keys)
            await eventually(
                lambda: not user.app.game_review or user.app.study.document.is_annotated
            )
            if start == "hall" and keys == "enter":
                await eventually(lambda: user.app.table and user.app.screen.is_mounted)
                await eventually(lambda: not user.app.table.state.remote_status.paused)
            if name == "ssh_keys":
                await eventually(lambda: user.app.screen.query("ChoiceList"))
            await eventually(lambda: not _is_advising(user.app.table))
            await eventually(lambda: not _is_looking_up(user.app))
            await user.presses(then)
            live = getattr(user.app.main_screens[0], "live", None)
            await eventually(lambda: not (live and live.is_busy))
            await eventually(lambda: not _is_looking_up(user.app))
            await user.pilot.wait_for_scheduled_animations()
            await user.pilot.pause()
            yield user


def _is_looking_up(app):
    """Return whether a study's explorer, or its review's known play, has yet to be answered."""
    screen = app.main_screens[0]
    if not app.study:
        return False
    has_worker = any(worker.node is not app and not worker.is_finished for worker in app.workers)
    return has_worker or not all(panel.is_up_to_date for panel in screen.query("ExplorerPanel"))


def _is_advising(table):
    return table and (table.state.checking or table.state.advice.working)


def _at_home(folders, game, settings, size):
    leave_unfinished(folders, GAME, played_at=LONG_AGO)
    leave_unfinished(folders, game_of("f5 f6"), played_at=LONG_AGO.replace(day=1))
    Slots(folders).write(1, Save(GAME, played_at=LONG_AGO))
    for level, loser in enumerate(Seat, 1):
        finished = game_of(MIDGAME, white=f"level-{level}").end(loser, Ending.RESIGN)
        Autosave(folders).record(Save(finished, played_at=LONG_AGO.replace(day=level)))
    return at_the_app(folders, game, settings, size)


@asynccontextmanager
async def _in_the_hall(folders, _start, settings, size):
    async with an_evening(folders.data / "hall") as evening:
        await evening.pair(moves="f5")
        dee = await evening.comes("dee")
        dee.visit.offer(Terms(rules_for("tictactoe"), None, Colour.BLACK))
        eve = await evening.comes("eve")
        eve.visit.offer(Terms(rules_for("renju", {"opening": "rif"}), Clock(600, 5)))
        await eve.lobby(lambda lobby: len(lobby.challenges) == 2)
        evening.hall.club.accounts.open_account(key_of("cy"))
        async with as_a_guest(evening, "cy", size, settings) as user:
            await eventually(lambda: user.app.screen.query("EntryList"))
            await eventually(lambda: user.app.screen.query_one("EntryList").chosen)
            yield user


def _read_time_zone():
    if sys.platform != "win32":  # It has no such call, and its tests take no snapshots.
        time.tzset()


@contextmanager
def _in_greenwich():
    before = os.environ.get("TZ")
    os.environ["TZ"] = "UTC"
    _read_time_zone()
    try:
        yield
    finally:
        del os.environ["TZ"]
        if before:
            os.environ["TZ"] = before
        _read_time_zone()
