"""The sizes of a search's shared memory and of a network's rows, for Python and the kernels."""

WORD_BYTES = 8
#: A bucket of the transposition table has four entries of two words, which is one cache line.
BUCKET_WORDS = 8
#: The size of the table of positions that some thread is searching.
BUSY_WORDS = 4096
#: The largest number that an entry's move can hold, and no square or cell of any board.
NO_MOVE = 1023
#: An entry's age wraps round after this many searches.
AGES = 64
#: A network works on rows of this many numbers. See `rows`.
ROW_SIZE = 32
#: A layer's weights are fixed-point numbers, with this many bits after the point.
WEIGHT_BITS = 12
