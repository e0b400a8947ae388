"""An explorer that replays every game and compares boards. It shares no code with the index."""

from collections import Counter, defaultdict

from core.rules.actions import Action, Verb
from core.rules.grid import Point


def turnings(grid):
    """Each way to turn or mirror the board, as a function of a point."""
    right, bottom = grid.width - 1, grid.height - 1
    ways = [
        lambda x, y: (x, y),
        lambda x, y: (right - x, y),
        lambda x, y: (x, bottom - y),
        lambda x, y: (right - x, bottom - y),
    ]
    if right == bottom:
        ways += [lambda x, y, way=way: way(y, x) for way in ways]
    return ways


def board_of(rules):
    return rules.name, rules.grid.width, rules.grid.height, rules.chosen.get("win")


def stones_of(rules, position):
    stones = ((point, position.stone_at(point)) for point in rules.grid.points)
    return frozenset((*point, colour.value) for point, colour in stones if colour)


def turned(stones, way):
    return frozenset((*way(x, y), colour) for x, y, colour in stones)


class NaiveExplorer:
    def __init__(self, records):
        self.records = records
        #: By board, stones and next colour: each game's index, its ply, and its next move.
        self.visits = defaultdict(list)
        for index, record in enumerate(records):
            game = record.game
            upcoming = "end"
            for ply in reversed(range(len(game.positions))):
                action = game.history[ply].action if ply < len(game.history) else None
                if isinstance(action, Action) and action.verb in (Verb.PLACE, Verb.KEEP):
                    upcoming = tuple(action.point)
                elif isinstance(action, Action) and action.verb is Verb.PASS:
                    upcoming = "pass"
                position = game.positions[ply]
                key = board_of(game.rules), stones_of(game.rules, position), position.next_stone
                self.visits[key].append((index, ply, upcoming))

    def next_moves(self, rules, position):
        """By the index of each game that gets here, the set of moves that equal its next one."""
        stones, ways = stones_of(rules, position), turnings(rules.grid)
        first_ply, moves = {}, defaultdict(set)
        for way in ways:
            back = {way(*point): point for point in rules.grid.points}
            key = board_of(rules), turned(stones, way), position.next_stone
            for index, ply, move in self.visits.get(key, ()):
                first_ply[index] = min(ply, first_ply.get(index, ply))
                moves[index, ply].add(back.get(move, move))
        return {index: frozenset(moves[index, ply]) for index, ply in first_ply.items()}

    def counts(self, next_moves):
        """By each set of equal moves, and by `all`: games, Black's wins, draws, White's wins."""
        tallies = defaultdict(Counter)
        for index, moves in next_moves.items():
            result = self.records[index].result
            winner = result and (result.winner.value if result.winner else "draw")
            tallies[moves].update(["games", winner])
            tallies["all"].update(["games", winner])
        tallies.pop(frozenset({"end"}), None)
        columns = ("games", "black", "draw", "white")
        return {moves: tuple(tally[name] for name in columns) for moves, tally in tallies.items()}


def counts_of(exploration):
    """An `Exploration` in the form of `NaiveExplorer.counts`."""
    counts = {"all": tuple(exploration.results)} if exploration.results.games else {}
    for move in exploration.moves:
        actions = (move.action, *move.equivalents)
        equal = frozenset(action.point or action.word for action in actions)
        assert equal not in counts
        assert len(equal) == len(actions)
        counts[equal] = tuple(move.results)
    return counts


def turned_position(rules, position, way):
    stones = ((point, position.stone_at(point)) for point in rules.grid.points)
    image = {Point(*way(*point)): colour for point, colour in stones if colour}
    return rules.arrange(image, position.next_stone)
