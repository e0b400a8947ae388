"""What a searching thread carries with it."""

from core.engines.compiler.cdata import CStruct, with_fields

#: The evaluation and the hash table count in these parts of a disc. The solver counts in discs.
DISC = 64
#: For each confidence, how many tenths of a standard deviation ProbCut keeps in hand.
PROBCUT_SIGMAS = (10, 15, 20, 26)
CERTAIN = len(PROBCUT_SIGMAS)
NOTEBOOK_ENTRIES = 2**13
NOTE_WORDS = 4


@with_fields
class Searcher(CStruct):
    nodes: int
    #: An index of `PROBCUT_SIGMAS`, or `CERTAIN` for a search that leaves nothing out.
    confidence: int
    #: The address of a word that is not zero once the search is to end. Scores then mean nothing.
    stop: int
    #: The address of the hash table, and one less than its number of buckets.
    table: int
    buckets: int
    #: Counts the searches, so that what earlier ones have stored gives way first.
    age: int
    #: The address of the marks on positions that some thread is in. Zero for a thread alone.
    busy: int
    #: The address of this thread's own small table, for the last squares.
    notebook: int
    weights: int
