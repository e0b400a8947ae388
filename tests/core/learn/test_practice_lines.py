"""Which lines a study or a named opening gives, and how their moves are judged."""

from random import Random

import pytest

from core.game.tree import Shape, Tree
from core.learn.attempt import Attempt, AttemptStage, Hint, Result
from core.learn.exercise import Exercise
from core.learn.practice import source as source_module
from core.learn.practice.judge import LineJudge
from core.learn.practice.lines import find_line, new_lines, write_line
from core.learn.practice.opening_source import BOOK_DEPTH, OpeningSource
from core.learn.practice.repertoire import AskedLine, Occasion
from core.learn.practice.study_source import StudyIndex, StudySource
from core.rules.games import rules_for
from core.rules.notation import read_action, read_position, write_action
from core.rules.position import Colour, OpeningName
from core.rules.symmetry import position_key, symmetries_of
from core.strategies.analysis import Line
from tests.games import REVERSI, move
from tests.practice import node_at, transcript, tree_of

BLACK, WHITE = Colour
RENJU, RIF = rules_for("renju"), rules_for("renju", {"opening": "rif"})


def study(colour, *lines, **options):
    return StudySource(StudyIndex(tree_of(*lines, **options)), colour)


def lines_of(source):
    return [write_line(source, line) for line in new_lines(source, ())]


def tries(source, moves, line=None):
    """Return the attempt at a line, or at the first one, after these moves of the player's."""
    judge = LineJudge(source, find_line(source, line or ""))
    asked = AskedLine(None, Occasion.NEW)
    attempt = Attempt.at(
        Exercise("", source.rules, source.start, judge, lead=judge.lead, line=asked)
    )
    for word in moves.split():
        attempt = attempt.tried(read_action(source.rules.grid, word))
    return attempt


def comments_of(attempt):
    return [comment.text for comment in attempt.ruling.comments]


def test_each_variation_of_the_other_side_is_a_line_and_early_ones_come_first():
    lines = "f5 d6 c3 d3 c4", "f5 d6 c3 f4 f6", "f5 f6 e6", "f5 f4"
    assert lines_of(study(BLACK, *lines)) == ["f5 d6 c3 d3 c4", "f5 f6 e6", "f5 d6 c3 f4 f6"]
    assert lines_of(study(WHITE, *lines)) == ["f5 d6 c3 d3", "f5 f6", "f5 f4", "f5 d6 c3 f4"]


def test_the_other_side_begins_and_ends_a_line_by_itself():
    attempt = tries(study(WHITE, "f5 d6 c3"), "d6")
    assert (transcript(attempt.game), attempt.result) == ("f5 d6 c3", Result.SOLVED)


def test_a_slip_is_taken_back_at_once_and_the_right_move_is_shown():
    source = study(BLACK, "f5 d6 c3 d3 c4")
    attempt = tries(source, "f5 c5")
    assert (transcript(attempt.line), attempt.stage) == ("f5 d6", AttemptStage.ASKING)
    assert (attempt.ruling.instead, attempt.hint) == (move("c3"), Hint.MOVE)
    assert attempt.remark.marks == {move("c5").point: Shape.CROSS}
    attempt = tries(source, "f5 c5 c3 c4")
    assert (attempt.stage, attempt.result) == (AttemptStage.FINISHED, Result.FAILED)


def test_another_move_of_the_study_is_no_slip_and_the_line_goes_on_with_its_own():
    source = study(BLACK, "f5 d6 c3 d3 c4", "f5 d6 c5 f4 e3")
    attempt = tries(source, "f5 c5")
    assert (attempt.ruling.is_right, attempt.ruling.instead) == (True, move("c3"))
    assert attempt.hinted().result is None
    assert tries(source, "f5 c5 c3 c4").result is Result.SOLVED


def test_ones_own_mistakes_are_never_demanded_and_the_other_sides_are_played():
    source = study(BLACK, "f5 d6 c4? d3 c3", "f5 d6 c5?!", "f5 d6 c3", "f5 f4? e3")
    assert lines_of(source) == ["f5 d6 c3", "f5 f4 e3"]
    assert tries(source, "f5 c4").result is Result.FAILED
    assert tries(source, "f5 c5").result is Result.SOLVED
    assert lines_of(study(BLACK, "f5 d6 c5?!")) == ["f5 d6 c5"]
    assert lines_of(study(WHITE, "f5 d6??")) == []


def test_transpositions_meet_and_a_mistake_holds_in_both_orders():
    lines = "h8 h9 i9 g7 j10 k11 j8", "h8 g7 i9 h9", "h8 g7 i9 h9 f6?", "h8 h9 i9 g7 f6"
    assert lines_of(study(BLACK, *lines, rules=RENJU)) == [
        "h8 h9 i9 g7 j10 k11 j8",
        "h8 g7 i9 h9 j10 k11 j8",
    ]


def test_mirrored_lines_of_a_study_are_one():
    assert lines_of(study(BLACK, "f5 d6 c3", "c4 e3 f6 e6 f5")) == ["f5 d6 c3 d3 c4"]


def test_a_mirror_image_is_right_and_the_line_and_its_marks_go_on_mirrored():
    tree = tree_of("f5 d6 c3 d3 c4")
    node_at(tree, "f5 d6 c3 d3 c4").marks[move("f4").point] = Shape.CIRCLE
    attempt = tries(StudySource(StudyIndex(tree), BLACK), "c4 f6 f5")
    assert (transcript(attempt.game), attempt.result) == ("c4 e3 f6 e6 f5", Result.SOLVED)
    assert attempt.remark.marks == {move("c5").point: Shape.CIRCLE}


def test_a_comment_waits_until_it_gives_no_answer_away():
    comments = {
        "": "Begin.",
        "f5": "Later comes C4.",
        "f5 d6": "The usual reply.",
        "f5 d6 c3": "The Tiger.",
        "f5 d6 c5": "Too slow.",
        "f5 d6 c6": "Worse than c3 and c4.",
    }
    source = study(BLACK, "f5 d6 c3 d3 c4", "f5 d6 c5? f4", "f5 d6 c6?", comments=comments)
    assert comments_of(tries(source, "f5")) == ["Begin."]
    assert comments_of(tries(source, "f5 c5")) == ["Too slow."]
    assert comments_of(tries(source, "f5 c6")) == []
    assert comments_of(tries(source, "f5 c3")) == ["The usual reply.", "The Tiger."]
    assert comments_of(tries(source, "f5 c3 c4")) == ["Later comes C4."]


def test_a_forced_pass_is_made_for_either_side_from_a_set_up_start():
    start = read_position(
        REVERSI,
        """
        X O - - - - - -
        - - - - - - - -
        X O - - - - - -
        - - - - - - - -
        X O - - - - - -
        - - - - - - - -
        - - - - - - - -
        - - - - - - - -
        O
        """,
    )
    line = "pass c1 pass c3 pass c5"
    attempt = tries(study(BLACK, line, start=start), "c1 c3 c5")
    assert (transcript(attempt.game), attempt.result) == (line, Result.SOLVED)
    assert lines_of(study(WHITE, line, start=start)) == []


def test_a_pass_by_choice_is_asked_for():
    source = study(WHITE, "h8 h9 i9 pass g7 j10", rules=RENJU)
    assert tries(source, "h9 j10").ruling.instead.word == "pass"
    assert tries(source, "h9 pass j10").result is Result.SOLVED


def test_after_a_swap_the_player_has_the_other_colour():
    line = "h8 h9 i9 swap g7 offer:j10 offer:g9 keep:g9 j8"
    assert tries(study(BLACK, line, rules=RIF), "h8 h9 i9 g7 keep:g9 j8").result is Result.SOLVED
    attempt = tries(study(WHITE, line, rules=RIF), "swap offer:j10 offer:g9")
    assert (transcript(attempt.game), attempt.result) == (line, Result.SOLVED)


@pytest.mark.parametrize(
    ("offers", "rest"),
    [
        ("offer:g8 offer:i7", "keep:i7 j6"),
        ("offer:g7 offer:i8", "keep:g7 f6"),
        ("offer:g7 offer:g8", "keep:g7 f6"),
    ],
)
def test_offers_are_right_in_any_order_and_each_may_be_mirrored(offers, rest):
    source = study(BLACK, "h8 h9 h10 stay h11 offer:i7 offer:g8 keep:i7 j6", rules=RIF)
    attempt = tries(source, f"h8 h9 h10 {offers}")
    assert transcript(attempt.game) == f"h8 h9 h10 stay h11 {offers} {rest}"
    assert attempt.result is Result.SOLVED
    slip = tries(source, f"h8 h9 h10 {offers.split()[0]} offer:a1")
    assert slip.tried(slip.ruling.instead).stage is AttemptStage.FINISHED


def test_a_comment_on_an_offer_waits_for_the_last_offer():
    first = "h8 h9 h10 stay h11 offer:i7"
    source = study(BLACK, f"{first} offer:g8", rules=RIF, comments={first: "Solid."})
    assert comments_of(tries(source, "h8 h9 h10 offer:g8")) == []
    (comment,) = tries(source, "h8 h9 h10 offer:g8 offer:i7").ruling.comments
    assert write_action(RIF.grid, comment.move) == "offer:i7"


def random_tree(rules, random, nodes, depth, width=3):
    tree = Tree(rules)
    near = [point for point in rules.grid.points if abs(point[0] - 7) < 3 and abs(point[1] - 7) < 3]
    size = 0
    while size < nodes:
        node, position = tree.root, tree.start
        for _move in range(depth):
            if rules is REVERSI or position.in_opening:
                actions = list(position.legal_actions)
            else:
                actions = [position.action_at(point) for point in near]
            action = random.choice(actions[:width] if random.random() < 0.7 else actions)
            if position.outcome or not position.allows(action):
                break
            size += node.child(action) is None
            node, position = tree.play(node, action), position.play(action)
    return tree


@pytest.mark.parametrize("game", ["reversi", "rif", "taraguchi-10"])
@pytest.mark.parametrize("colour", Colour)
def test_the_lines_hold_each_own_move_and_can_be_played_however_they_are_turned(game, colour):
    random = Random(3)
    rules = REVERSI if game == "reversi" else rules_for("renju", {"opening": game})
    tree, grid = random_tree(rules, random, nodes=100, depth=12), rules.grid
    source, played = StudySource(StudyIndex(tree), colour), set()
    for line in lines_of(source):
        assert write_line(source, find_line(source, line)) == line
        attempt = tries(source, "", line)
        while attempt.stage is not AttemptStage.FINISHED:
            position, right = attempt.game.position, attempt.right_move
            wanted = position_key(grid, position.play(right)).text
            images = [each.action(grid, right) for each in symmetries_of(grid)]
            images = [each for each in images if position.allows(each)]
            images = [e for e in images if position_key(grid, position.play(e)).text == wanted]
            attempt = attempt.tried(random.choice(images))
        assert attempt.result is Result.SOLVED
        played |= {position_key(grid, each).text for each in attempt.game.positions}
    for node in tree.root.walk():
        if node.parent and source.is_question(tree.position_at(node.parent)):
            assert position_key(grid, tree.position_at(node)).text in played


def test_a_line_of_a_large_study_takes_the_keys_of_few_positions(monkeypatch):
    tree, keyed = random_tree(REVERSI, Random(1), nodes=3000, depth=14), []
    monkeypatch.setattr(
        source_module, "position_key", lambda *given: keyed.append(given) or position_key(*given)
    )
    assert len(next(new_lines(StudySource(StudyIndex(tree), BLACK), ()))) == 13
    assert len(keyed) < 300


class MadeUpBook:
    """Rates a position's moves 0, -2, -4 and so on, in reading order."""

    def lines(self, position):
        return tuple(Line((each,), -2.0 * n, 1) for n, each in enumerate(position.legal_actions))


def opening(name, colour, book=None):
    return OpeningSource(REVERSI, OpeningName(name), colour, book)


def test_a_named_opening_has_its_moves_and_its_named_continuations():
    assert lines_of(opening("Cat", WHITE)) == [
        "f5 d6 c4 d3 c5 f4 e3 f3 c2 c6",
        "f5 d6 c4 d3 c5 f4 e3 f3 c2 b4",
    ]
    assert tries(opening("Cat", BLACK, MadeUpBook()), "f5 c7").result is Result.FAILED


def test_reversis_named_openings_begin_with_f5():
    assert {actions[0] for actions in REVERSI.named_openings().values()} == {move("f5")}


@pytest.mark.parametrize(("moves", "instead"), [("f5 c4", "c3"), ("c4 f5", "f6")])
def test_a_transposition_to_a_named_line_costs_nothing(moves, instead):
    attempt = tries(opening("Tiger", BLACK), moves)
    assert (attempt.ruling.is_right, attempt.ruling.instead) == (True, move(instead))
    assert attempt.result is None


def test_a_later_move_of_the_line_that_does_not_transpose_is_a_slip():
    assert tries(opening("Cat", BLACK), "f5 c5").result is Result.FAILED


def test_a_good_book_move_before_the_name_costs_nothing_and_does_not_end_the_line():
    class OnlyAfterF5(MadeUpBook):
        def lines(self, position):
            return super().lines(position) if REVERSI.move_count(position) == 1 else ()

    source = opening("Parallel Opening", WHITE, OnlyAfterF5())
    attempt = tries(source, "d6")
    assert (attempt.ruling.is_right, attempt.ruling.instead) == (True, move("f4"))
    assert (attempt.stage, attempt.result) == (AttemptStage.ASKING, None)
    assert tries(source, "f6").result is Result.FAILED


def test_the_book_goes_on_from_a_name_and_its_nearly_best_moves_are_right_too():
    source = opening("Parallel Opening", BLACK, MadeUpBook())
    lines = lines_of(source)
    assert {len(line.split()) for line in lines} == {2 + BOOK_DEPTH - 1}
    assert 3 < len(lines) <= 27
    best, near, far, *_worse = (
        write_action(REVERSI.grid, each) for each in tries(source, "f5").game.position.legal_actions
    )
    assert tries(source, f"f5 {best}").ruling.instead is None
    assert [tries(source, f"f5 {each}").ruling.is_right for each in (near, far)] == [True, False]


def test_a_line_survives_a_book_that_has_grown_changed_or_gone():
    class Reversed(MadeUpBook):
        def lines(self, position):
            actions = position.legal_actions[::-1]
            return tuple(Line((each,), -9.0 * n, 1) for n, each in enumerate(actions[:1]))

    line = lines_of(opening("Parallel Opening", WHITE, MadeUpBook()))[0]
    changed = opening("Parallel Opening", WHITE, Reversed())
    assert [write_line(changed, find_line(changed, line))] == lines_of(changed)
    gone = opening("Parallel Opening", WHITE)
    assert write_line(gone, find_line(gone, line)) == "f5 f4"
    grown = opening("Parallel Opening", WHITE, MadeUpBook())
    assert write_line(grown, find_line(grown, "f5 f4")) == line


@pytest.mark.parametrize(("game", "count"), [("reversi", 76), ("renju", 26), ("gomoku", 26)])
def test_the_moves_of_each_name_lead_to_a_position_with_that_name(game, count):
    rules = rules_for(game)
    assert len({each.name for each in rules.named_openings()}) == count
    for name, actions in rules.named_openings().items():
        position = rules.start
        for action in actions:
            position = position.play(action)
        assert position.opening_name == name


def test_a_stored_line_that_is_no_moves_at_all_gives_the_main_line_or_none():
    source = study(BLACK, "f5 d6 c3")
    assert write_line(source, find_line(source, "z99 \0")) == "f5 d6 c3"
    assert find_line(source, "f5 swap c3") == ()
