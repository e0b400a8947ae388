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
from core.hall.chat.line import LOBBY
from core.hall.games.terms import Terms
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
from tests.hall import an_evening, key_of, record_a_win
from tests.tournaments import in_its_second_round
from tests.trees import study_of, tree_of
from tests.tui.library import a_league, collect
from tests.tui.remembering_engine_client import RememberingEngineClient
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
    #: A game on the board, "hall", "shared board", "tournament", or None for the restore screen.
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
    "members": Scene("hall", "g", "up"),
    "tournament": Scene("tournament"),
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
    "hall_game": Scene("hall", "enter", "@ 5 enter escape"),
    "shared_board": Scene("shared board"),
}
DIALOGS = {
    "draw": Scene(game_of("f5"), "ctrl+d"),
    "summary_habits": Scene(rows_game("tictactoe", "5 2 1 9 7 3 4", black="search"), "v", "u"),
    "comment": Scene(WON_BY_X, "v", "; 1 enter 2"),
    "label": Scene(WON_BY_X, "v", "& 6 6"),
    "comments_found": Scene(WON_BY_X, "v", '; 1 escape " 1 enter'),
    "themes": Scene(None, "l h down down down enter"),
    "own_positions": Scene(None, "l h down down down down down down down enter enter"),
    "practice_stop": Scene(
        None,
        "l h down down down down down enter enter enter ctrl+f ctrl+f escape "
        "down down down down down enter enter down down enter",
    ),
}
#: Dialogs that Esc closes without a trace, each with its keys, by the scene that they open over.
#: The sweeps open those of a group one after another, which is quicker than starting anew.
#: Only the last of a group may change the scene under it.
DIALOG_GROUPS = [
    (
        Scene(GAME),
        {
            "menu": "ctrl+o",
            "help": "?",
            "save": "ctrl+s",
            "overwrite": "ctrl+s 1",
            "resign": "ctrl+g",
        },
    ),
    (
        Scene(None, "l"),
        {
            "mode_select_help": "?",
            "new_study_start": "j",
            "clock_prompt": "down down down = 9 9 9 h enter",
        },
    ),
    (
        Scene(None, "l b"),
        {
            "new_study": "j",
            "library_menu": "ctrl+o",
            "import": "i enter",
            "paste": "p",
            "which_rules": "p h 8 space i 9 enter",
            "export_format": "w",
            "export_name": "w 1",
            "find": "f",
            "standings": "r",
        },
    ),
    (Scene(None, "l b", has_league=True), {"collections": "q", "remove_collection": "q d"}),
    (
        Scene(WON_BY_X, "v"),
        {
            "summary": "u",
            "judge": "'",
            "pens": "&",
            "numbers": "#",
            "title": "f2",
            "explorer_limit": ":",
            "explorer_side": ": 2",
            "search_comments": '" 1 enter',
            "whose_win": "home f5",
        },
    ),
    (Scene(WON_BY_X, "v", "$"), {"editor_paste": "f3 z enter", "editor_copy": "ctrl+k"}),
    (Scene("hall"), {"ssh_keys": "9", "rename": "a", "offer": "o right right"}),
    (Scene(WON_BY_X, "v", "left"), {"play_on": ">", "play_on_against": "> 1"}),
    (
        Scene(None, "l h down down down down down"),
        {
            "openings": "enter",
            "practice_colour": "enter enter",
            "openings_found": "enter f 5 d 6 c 3",
        },
    ),
]
SCENES = SCREENS | STATES | DIALOGS
#: The names of the scenes that each start of the app serves in a sweep.
VISITS = [(name,) for name in SCENES] + [tuple(dialogs) for _base, dialogs in DIALOG_GROUPS]
_KEYS_IN_GROUP = {name: keys for _base, group in DIALOG_GROUPS for name, keys in group.items()}
SCENES |= {
    name: base._replace(then=f"{base.then} {keys}")
    for base, dialogs in DIALOG_GROUPS
    for name, keys in dialogs.items()
}


@asynccontextmanager
async def scene(name, folders, size=(80, 24), settings=""):
    """Yield a user who has this scene in front of them."""
    start, keys, then, has_league = SCENES[name]
    if has_league:
        collect(folders, "联赛", a_league())
    opening = _in_the_hall if start == "hall" else _at_home
    if start == "shared board":
        opening = _at_a_shared_board
    if start == "tournament":
        opening = _at_a_tournament
    with _in_greenwich(), chdir(folders.data):
        async with opening(folders, start, SETTINGS + settings, size) as user:
            await user.presses(keys)
            await eventually(
                lambda: not user.app.game_review or user.app.study.document.is_annotated
            )
            if start == "hall" and keys == "enter":
                await eventually(lambda: user.app.table and user.app.screen.is_mounted)
                await eventually(lambda: not user.app.table.state.remote_status.paused)
            if name == "members":
                await eventually(lambda: user.app.screen.query_one("#members").chosen)
            await eventually(lambda: not _is_advising(user.app.table))
            await eventually(lambda: not _is_looking_up(user.app))
            await _goes_on(user, then)
            if name == "ssh_keys":
                await eventually(lambda: user.app.screen.query("ChoiceList"))
            if start == "hall":
                await user.app._hall.members()  # What the hall had to send has come before this.
                await user.pilot.pause()
            yield user


async def check_each(names, check, folders, size=(80, 24), settings=""):
    """Await `check(name, user)` in each scene of one of `VISITS`."""
    async with scene(names[0], folders, size, settings) as user:
        for name in names:
            if name != names[0]:
                while user.app.screen not in user.app.main_screens:
                    await user.presses("escape")
                await _goes_on(user, _KEYS_IN_GROUP[name])
            try:
                await check(name, user)
            except AssertionError as error:
                error.add_note(f"The scene is {name}.")
                raise


async def _goes_on(user, keys):
    """Press the keys, and wait until the screen has come to rest."""
    await user.presses(keys)
    live = getattr(user.app.main_screens[0], "live", None)
    await eventually(lambda: not (live and live.is_busy))
    await eventually(lambda: not _is_looking_up(user.app))
    await user.pilot.wait_for_scheduled_animations()
    await user.pilot.pause()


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
    return at_the_app(folders, game, settings, size, RememberingEngineClient(folders.logs))


@asynccontextmanager
async def _in_the_hall(folders, _start, settings, size):
    async with an_evening(folders.data / "hall") as evening:
        await evening.pair(moves="f5")
        for day, players in enumerate(("ann cy", "cy ann", "ann bob", "ann cy"), 1):
            record_a_win(evening, *players.split(), LONG_AGO.replace(day=day), game="reversi")
        dee = await evening.comes("dee")
        dee.visit.offer(Terms(rules_for("tictactoe"), None, Colour.BLACK))
        eve = await evening.comes("eve")
        eve.visit.offer(Terms(rules_for("renju", {"opening": "rif"}), Clock(600, 5)))
        await eve.lobby(lambda lobby: len(lobby.challenges) == 2)
        await eve.visit.chat.say(LOBBY, "10:00?")
        evening.hall.club.accounts.open_account(key_of("cy"))
        async with as_a_guest(evening, "cy", size, settings) as user:
            await eventually(lambda: user.app.screen.query("EntryList"))
            await eventually(lambda: user.app.screen.query_one("EntryList").chosen)
            yield user


@asynccontextmanager
async def _at_a_shared_board(folders, _start, settings, size):
    async with an_evening(folders.data / "hall") as evening:
        ann = await evening.comes("ann")
        ann.visit.boards.share_study(study_of(tree_of("reversi", "f5 d6", "f5 f6"), "f5").document)
        await eventually(lambda: ann.visit.boards.study)
        board = ann.visit.boards.study.listing
        await ann.visit.chat.say(board.room, "d6?")
        async with as_a_guest(evening, "cy", size, settings) as user:
            user.app.join_shared_board(board.id)
            await eventually(lambda: user.app.screen.has_class("watching", "has-chat"))
            yield user


@asynccontextmanager
async def _at_a_tournament(folders, _start, settings, size):
    async with an_evening(folders.data / "hall") as evening:
        await in_its_second_round(evening)
        async with as_a_guest(evening, "cy", size, settings) as user:
            await eventually(lambda: user.app.screen.query("EntryList"))
            user.app.to_tournament(1)
            await eventually(lambda: user.app.screen.has_class("on-pairings"))
            await user.presses("home")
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
