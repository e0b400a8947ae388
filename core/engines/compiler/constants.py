"""The measures of what the threads of a search share."""

BUCKET_WORDS = 8  # Four entries of two words: one cache line.
BUSY_WORDS = 4096
NO_MOVE = 1023
AGES = 64
