"""Building one book, from its balanced openings to its file."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain, cycle, islice
from pathlib import Path

from core.book.book import read_book_file, rules_of_book
from core.files.atomic import write_atomically
from core.rules.position import Colour
from tools.build_book.balanced import Opening, find_openings, random_openings
from tools.build_book.checkpoint import Checkpoint
from tools.build_book.export import export
from tools.build_book.learning import Learner
from tools.build_book.plans import Plan
from tools.build_book.tree import Tree

_SIMULATED_AFTER_A_REAL_GAME = 4


def build(name: str, plan: Plan, folder: Path, seed: int, say: Callable[[str], None]) -> None:
    """Write `name.book` into the folder, which also has the checkpoint."""
    rules = rules_of_book(name)
    checkpoint = Checkpoint(folder / f"{name}.searches", rules)
    balanced = find_openings(checkpoint, plan.balanced, _candidates(name, plan, folder, seed))
    say(f"{name}: {len(balanced)} balanced openings, {checkpoint.effort}")
    swap_starts = []
    if plan.swap_starts:
        candidates = random_openings(rules, plan.swap_starts, seed)
        swap_starts = find_openings(checkpoint, plan.swap_starts, candidates)

    tree = Tree(checkpoint, plan.nodes, plan.bad_move)
    plan.cover(tree, swap_starts)
    say(f"{name}: {len(tree.nodes)} positions before any game, {checkpoint.effort}")
    learners = {colour: Learner(tree, colour, plan.sparring, seed) for colour in Colour}
    for colour in islice(cycle(plan.colours), plan.simulated_games):
        learners[colour].simulate_game()
    say(f"{name}: {len(tree.nodes)} positions after the simulated games, {checkpoint.effort}")
    for colour in islice(cycle(plan.colours), plan.real_games):
        learners[colour].play_game()
        for _ in range(_SIMULATED_AFTER_A_REAL_GAME):
            learners[colour].simulate_game()
    if plan.finish:
        plan.finish(tree)

    content = export(name, tree, learners, balanced)
    write_atomically(folder / f"{name}.book", content)
    say(f"{name}: {len(tree.nodes)} positions in {len(content)} bytes, {checkpoint.effort}")


def match_openings(name: str, plan: Plan, folder: Path, seed: int, count: int) -> list[str]:
    """Return so many balanced openings as transcripts, for a match that needs more than a book has.

    They are random, pass the tests of the book's own, and share its checkpoint.
    """
    rules = rules_of_book(name)
    checkpoint = Checkpoint(folder / f"{name}.searches", rules)
    kind = replace(plan.balanced, count=count)
    openings = find_openings(checkpoint, kind, random_openings(rules, kind, seed))
    return [" ".join(map(rules.grid.name, opening)) for opening in openings]


def _candidates(name: str, plan: Plan, folder: Path, seed: int) -> Iterable[Opening]:
    rules = rules_of_book(name)
    if not plan.openings_from:
        return random_openings(rules, plan.balanced, seed)
    openings = read_book_file(plan.openings_from, folder).openings()
    given = [tuple(rules.grid.points[number] for number in opening) for opening in openings]
    # The same seed would only draw again those that the other book has turned down.
    return chain(given, random_openings(rules, plan.balanced, seed + 1))
