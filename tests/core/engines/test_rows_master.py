import json
import subprocess
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from core import Action, Colour
from core.engines.k_in_a_row import deepening, proof
from core.engines.k_in_a_row.engine import ScoredMove
from core.engines.k_in_a_row.instance import engine_for
from core.engines.k_in_a_row.kernels.constants import WIN
from core.engines.k_in_a_row.master import analyse, master
from core.engines.k_in_a_row.opening import SearchedRanking
from core.engines.k_in_a_row.position import EnginePosition, to_cell, to_point
from core.engines.k_in_a_row.proof import winning_line
from core.engines.k_in_a_row.root import RootMove, RootSearch
from core.players.catalogue import analysis_function_for, find_opponent
from core.rules.actions import CLAIM, PASS, STAY, SWAP
from core.rules.k_in_a_row.openings import OPENING_RULES
from core.strategies.k_in_a_row.pattern import pattern
from core.strategies.k_in_a_row.player import fair_points
from core.strategies.limits import Limits
from core.strategies.strategy import Stopped, Turn
from tests.games import ONLY_BLOCK_IS_A_FOUL, drawn, rows_game, wins, words
from tools.terminal import STONEHALL
from tui.cli.solve import _of_analysis

pytestmark = pytest.mark.usefixtures("rows_engine")
PATIENT = Limits(seconds=600)


def to_depth(game, depth=7, **limits):
    return Turn(game, Limits(600, depth=depth, **limits))


@pytest.mark.parametrize("rule", ["gomoku", "renju"])
def test_each_claimed_win_is_won_on_the_plain_rules_against_three_defences(
    rows_engine, monkeypatch, rule
):
    def any_defence(turn):
        """Pick one of the moves that a search would not dismiss at once."""
        rows_engine.set_up(EnginePosition.of(turn.game.position))
        fair = fair_points(turn.game.position)
        points = [point for point in map(to_point, rows_engine.surprisals()) if point in fair]
        return Action.place(turn.random.choice(points or fair))

    monkeypatch.setattr(deepening, "_NODES_AFTER_PROOF", -1)
    for start in (game for game, _ in wins() if game.rules.name == rule):
        winner, claim = start.position.to_move, analyse(Turn(start, PATIENT), 1).best
        assert (claim.exact, claim.value) == (True, 100)
        assert len(claim.actions) <= claim.ends_in
        game = start
        for action in claim.actions:
            game = game.play(action)
        assert game.outcome.winner is winner
        for defend in (lambda turn: pattern(turn).action, any_defence):
            game = start.play(claim.actions[0])
            while not game.outcome:
                game = game.play(defend(Turn(game)))
                choice = master(Turn(game, PATIENT))
                assert choice.score > 999_000, words(game)
                game = game.play(choice.action)
            assert game.outcome.winner is winner


def test_a_null_window_at_a_win_proves_one_and_leaves_an_even_position_as_it_was(rows_engine):
    won, _ = min(wins(), key=lambda win: abs(win[1] - 9))
    for game, is_won in ((won, True), (rows_game("gomoku", "h8 h9 h10 i9"), False)):
        rows_engine.new_search(fresh_buckets=2**12)
        root = RootSearch(rows_engine, EnginePosition.of(game.position))
        before = root.best_move(0)
        assert not before.is_proved
        for depth in range(3, 10):
            root.try_win(depth)
        assert root.root_moves[0].is_proved if is_won else root.root_moves[0] == before


def test_white_wins_by_a_four_that_black_may_not_block():
    *before, four, elsewhere = ["h8", "g6", "f6", "g5", "f7", "a1", "h7", "g3", "g2", "g4"]
    game = rows_game("renju", " ".join([*before, four]))
    best = analyse(to_depth(game), 1).best
    assert (game.rules.grid.name(best.actions[0].point), best.ends_in) == (elsewhere, 3)
    assert analyse(to_depth(rows_game("gomoku", words(game)), 5), 1).best.ends_in != 3


@pytest.mark.parametrize("fouls", ["block", "lose", "claim"])
def test_black_plays_no_foul_even_when_lost(fouls):
    game = rows_game("renju", ONLY_BLOCK_IS_A_FOUL, fouls=fouls)
    choice = master(to_depth(game))
    assert (choice.action.point in fair_points(game.position), choice.score) == (True, -999_998)


def test_against_two_threes_it_still_blocks_one():
    game = rows_game("gomoku", "h8 a1 i8 a3 j9 o1 j10 o3 j8")
    choice = master(to_depth(game))
    assert choice.score == -999_996
    assert game.rules.grid.name(choice.action.point) in ("g8", "k8", "j7", "j11")


def test_it_claims_a_foul_and_answers_a_pass_with_one_only_when_behind():
    assert (
        master(to_depth(rows_game("renju", f"{ONLY_BLOCK_IS_A_FOUL} g7", fouls="claim"))).action
        == CLAIM
    )
    assert master(to_depth(rows_game("renju", "h8 a1 i9 a15 h9 o1 i8 o15 pass"))).action == PASS
    assert master(to_depth(rows_game("renju", "h8 a1 i9 a15 h9 pass"))).action != PASS


def test_six_in_a_row_is_a_win_only_in_freestyle():
    diagram = """
        O X X X ? X X O
        . . . . . . . .
        O O O . . . . .
    """
    for rule, takes_it in (("freestyle", True), ("standard", False)):
        game, point = drawn("gomoku", diagram, rule=rule)
        assert (master(to_depth(game)).action.point == point) == takes_it


@pytest.mark.parametrize("name", ["master", "level-1", "level-6"])
@pytest.mark.parametrize("opening", OPENING_RULES)
def test_it_takes_every_step_of_every_opening_rule(name, opening):
    game = rows_game("renju", opening=opening)
    strategy = find_opponent(game.rules, name).load()
    while game.position.step:
        game = game.play(strategy(to_depth(game, 3)).action)
    assert game.play(strategy(to_depth(game, 3)).action).position.board.stone_count


@pytest.mark.parametrize("size", ["5x1", "5", "6x7"])
def test_it_plays_a_small_board_to_the_end(size):
    game = rows_game("gomoku", size=size, opening="swap2")
    while not game.outcome:
        game = game.play(master(to_depth(game, 4)).action)
    assert game.outcome.reason == "the board is full"


def test_it_takes_the_better_colour():
    for moves, decision in (("h8 a1 i9", SWAP), ("a1 h8 o15", STAY)):
        assert master(to_depth(rows_game("gomoku", moves, opening="swap2"))).action == decision


@pytest.mark.parametrize("seed", range(3))
def test_the_stones_that_it_proposes_are_balanced(seed):
    game = rows_game("gomoku", opening="swap2", seed=seed)
    for _ in range(3):
        game = game.play(master(to_depth(game, 8)).action)
    assert 30 < analyse(to_depth(rows_game("gomoku", words(game)), 10), 1).best.value < 70


def test_it_keeps_the_worse_fifth_move_and_offers_better_ones_itself():
    start = "h8 h9 i9 stay g7"
    game = rows_game("renju", f"{start} offer:i8 offer:a1", opening="rif")
    assert words(game.play(master(to_depth(game)).action)).endswith("keep:a1")
    game = rows_game("renju", start, opening="rif")
    for _ in range(3):
        game = game.play(master(to_depth(game)).action)
    assert analyse(to_depth(game), 1).best.value < 50


@pytest.mark.parametrize(
    ("opening", "moves", "most"),
    [
        ("rif", "", 99),
        ("rif", "offer:o15", 90),
        ("soosorv-8", "", 50),
        ("soosorv-8", "count:1", 99),
        ("soosorv-8", "count:8 stay", 99),
    ],
)
def test_nothing_is_proved_while_the_other_player_has_an_offer_to_keep(opening, moves, most):
    """g7 wins by force, but White need not keep it."""
    game, reports = rows_game("renju", f"h8 h9 i9 stay a1 {moves}", opening=opening), []
    analyse(replace(to_depth(game, 9), reporting=reports.append), 1)
    assert not any(line.exact or line.ends_in for report in reports for line in report.lines)
    assert (len(reports[-1].best.actions), reports[-1].best.value <= most) == (1, True)


def test_mirror_images_are_ranked_once():
    game = rows_game("renju", "h8 h9 h10 h7")
    stones = SearchedRanking(engine_for(Turn(game)), 4, 1)(game.position)
    ranked = [(abs(point.column - 7), point.row) for point, _ in islice(stones, 12)]
    assert len(set(ranked)) == 12


@pytest.mark.parametrize("opening", ["swap2", "rif", "yamaguchi", "soosorv-8", "taraguchi-10"])
def test_every_step_has_a_move_with_no_time_and_can_be_stopped(opening):
    game = rows_game("renju", opening=opening)
    while game.position.aims_at_balance:
        if game.position.board.stone_count >= 3 and len(game.position.legal_actions) > 1:
            with pytest.raises(Stopped):
                analyse(Turn(game, PATIENT, lambda: True), 1)
        assert game.position.allows(analyse(Turn(game, Limits(0)), 3).best.actions[0])
        game = game.play(master(Turn(game, Limits(0))).action)


def test_with_no_time_a_decision_is_still_weighed():
    far_fourth_move = rows_game("renju", "h8 stay h9 stay i9 stay e5", opening="taraguchi-10")
    assert master(Turn(far_fourth_move, Limits(0))).action.number == 10
    weak_fourth_move = rows_game("renju", "h8 h9 i9 stay g9", opening="soosorv-8")
    assert master(Turn(weak_fourth_move, Limits(0))).action.number > 4


@pytest.mark.parametrize(
    ("opening", "moves"),
    [("rif", "h8 h9 i9"), ("rif", "h8 h9 i9 stay"), ("soosorv-8", "h8 h9 i9 stay g7")],
)
def test_master_a_hint_and_an_analysis_agree_on_a_step(opening, moves):
    turn, reports = to_depth(rows_game("renju", moves, opening=opening)), []
    master(replace(turn, reporting=reports.append))
    best, second = analyse(turn, 2).lines
    assert reports[-1].best == analyse(turn, 1).best == best
    assert best.value >= second.value


def test_a_level_takes_an_opening_step_alike_whatever_was_searched_before():
    game = rows_game("renju", "h8 h9 i9 stay", opening="rif")
    level = find_opponent(game.rules, "level-8").load()
    first = level(Turn(game))
    analyse(to_depth(rows_game("renju", "h8 h9 i9"), 12), 5)
    assert level(Turn(game)) == first


def test_a_win_is_played_out_even_if_a_defence_makes_it_longer_than_was_proved():
    game, _ = min(wins(), key=lambda win: abs(win[1] - 7))
    turn = to_depth(game, 10)
    best = analyse(turn, 1).best
    too_quick = RootMove(to_cell(best.actions[0].point), WIN - best.ends_in + 2, best.depth)
    for cell in winning_line(engine_for(turn), EnginePosition.of(game.position), too_quick):
        game = game.play(Action.place(to_point(cell)))
    assert game.outcome.winner is turn.game.position.to_move


def test_the_count_of_a_win_is_no_less_than_the_line_that_is_shown(monkeypatch):
    game = rows_game("gomoku", "h8 a1 i8 a3 j8 a5")
    slow_way = [to_cell(game.rules.grid.find(name)) for name in ("k8", "o1", "o3", "o5", "l8")]
    monkeypatch.setattr(deepening, "winning_line", lambda *_: slow_way)
    assert analyse(to_depth(game), 2).best.ends_in == 3
    assert analyse(to_depth(game), 1).best.ends_in == len(slow_way)


def test_under_yamaguchis_rule_it_weighs_the_number_of_fifth_moves():
    def decision(moves):
        return master(to_depth(rows_game("renju", moves, opening="yamaguchi"), 8)).action

    kagetsu, suisei = "h8 h9 i9", "h8 i9 f6"  # One of Black's best openings, and the worst.
    assert decision(kagetsu).number > 3
    assert decision(suisei).number == 1
    assert (decision(f"{kagetsu} count:1"), decision(f"{kagetsu} count:20")) == (SWAP, STAY)


def test_a_win_that_begins_with_a_decision_goes_on_with_stones():
    game = rows_game("gomoku", "h8 a1 i8 add a15 i9 stay o1", opening="swap2").rewound_to(6)
    for action in analyse(to_depth(game, 14), 1).best.actions:
        game = game.play(action)
    assert len(game.history) > 7


def test_moves_that_ignore_a_four_get_no_values():
    analysis = analyse(to_depth(rows_game("gomoku", "h8 a1 i8 a2 j8 a15 k8")), 12)
    assert {line.actions[0].point.row for line in analysis.lines} == {7}
    assert [line.ends_in for line in analysis.lines] == [2, 2]


def test_two_threads_prove_the_same_win_and_a_search_can_be_stopped():
    game, _ = max(wins(), key=lambda win: win[1])
    assert analyse(Turn(game, Limits(600, threads=2)), 1).best.value == 100
    reports = []
    turn = Turn(rows_game("renju", "h8 i9 k8 g7"), Limits(600, threads=2), lambda: bool(reports))
    with pytest.raises(Stopped):
        master(replace(turn, reporting=reports.append))


def test_with_no_time_at_all_it_still_blocks_a_four():
    game = rows_game("gomoku", "h8 g8 i8 a1 j8 a3 k8")
    assert words(game.play(master(Turn(game, Limits(0))).action)).endswith("l8")


def test_a_level_repeats_itself_with_the_seed_and_always_takes_its_five():
    level = find_opponent(rows_game("gomoku").rules, "level-1").load()
    for seed in range(20):
        game = rows_game("gomoku", "h8 g8 i8 a1 j8 a3 k8 a2", seed=seed)
        assert game.play(level(Turn(game)).action).outcome.winner is Colour.BLACK
    answers = [level(Turn(rows_game("gomoku", "h8 i9 j8", seed=n % 10))).action for n in range(20)]
    assert answers[:10] == answers[10:] and len(set(answers)) > 2


def test_tic_tac_toe_hints_are_exact_on_3x3():
    def perfect(position):
        """Return the mover's points from 100, and the plies to the end."""
        if position.outcome:
            return (0 if position.outcome.winner else 50), 0
        return max((worth(position, action) for action in position.legal_actions), key=preference)

    def worth(position, action):
        value, plies = perfect(position.play(action))
        return 100 - value, plies + 1

    def preference(result):
        """Rank a result: a win is better sooner, and a loss later."""
        value, plies = result
        return value, plies * (50 - value)

    random = Random(5)
    for _ in range(12):
        game = rows_game("tictactoe", " ".join(random.sample("123456789", random.randint(3, 4))))
        lines = analysis_function_for(game.rules)(Turn(game, Limits(0)), 9).lines
        assert len(lines) == len(game.position.legal_points)
        for line in lines:
            value, plies = worth(game.position, line.actions[0])
            ends_in = 0 if value == 50 else plies
            assert (line.exact, line.value, line.ends_in) == (True, value, ends_in)
        assert preference(worth(game.position, lines[0].actions[0])) == preference(
            perfect(game.position)
        )


def test_solve_says_win_only_when_it_is_proved():
    games = [
        "h8 g8 h10 g7 f6 h7 f7 g6 g5 f8 g10 i6 f9",
        "h8 i9",
        "h8 a1 i8 a3 j8 a5 k8",
        "a1 h1 a2 h2 a3 h3 a4 h4 a5",
    ]
    command = [STONEHALL, "solve", "gomoku", "--moves", "-", "--time", "0.3", "--json"]
    output = subprocess.run(command, input="\n".join(games), text=True, capture_output=True).stdout
    won, unproved, lost, over = map(json.loads, output.splitlines())
    assert [(answer["win"], answer["result"]) for answer in (won, unproved, lost, over)] == [
        (True, "win"),
        (None, None),
        (None, "loss"),
        (None, "loss"),
    ]
    assert won["move"] == won["line"][0]
    assert rows_game("gomoku", " ".join([games[0], *won["line"]])).outcome.winner is Colour.WHITE


def test_solve_shows_that_a_winning_line_is_cut_short():
    game = rows_game("gomoku", "h8 a1 i8 a3 j8 a5")
    whole = analyse(to_depth(game), 1)
    cut = replace(whole, lines=(replace(whole.best, actions=whole.best.actions[:1]),))
    assert [_of_analysis(game, each, 1).text.endswith("...") for each in (whole, cut)] == [
        False,
        True,
    ]


def test_playing_out_a_win_that_is_not_there_ends(monkeypatch):
    monkeypatch.setattr(proof, "_NODES_FOR_ANY_WIN", 20_000)
    game = rows_game("gomoku", "h8 h9")
    first = RootMove(to_cell(game.rules.grid.points[0]), WIN - 9, 5)
    engine = engine_for(Turn(game))
    assert winning_line(engine, EnginePosition.of(game.position), first) == [first.cell]


def test_a_win_that_stale_entries_hide_is_played_out_with_an_empty_table(monkeypatch):
    """The searches find nothing until the table is cleared, as if it answered each of them."""
    game, _ = min(wins(), key=lambda win: abs(win[1] - 7))
    turn = to_depth(game, 10)
    best = analyse(turn, 1).best
    engine = engine_for(turn)
    with pytest.MonkeyPatch.context() as stale:
        stale.setattr(engine, "search_vct", lambda depth, nodes: None)
        stale.setattr(
            engine, "search", lambda *window: ScoredMove(0, engine.surprisals().popitem()[0])
        )
        monkeypatch.setattr(engine, "clear_table", stale.undo)
        first = RootMove(to_cell(best.actions[0].point), WIN - best.ends_in, best.depth)
        for cell in winning_line(engine, EnginePosition.of(game.position), first):
            game = game.play(Action.place(to_point(cell)))
    assert game.outcome.winner is turn.game.position.to_move
