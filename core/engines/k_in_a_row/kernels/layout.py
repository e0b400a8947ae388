"""Where the network's weights are in their table, and in what units. `network` explains them.

The table has rows of `ROW_SIZE` numbers. It begins with three blocks that have a row for each pair
of a black and a white shape. A head for each side follows, which is a series of layers.
"""

from core.engines.compiler.constants import ROW_SIZE
from core.engines.k_in_a_row.kernels.constants import UNIT

SHAPE_PAIRS = 256
FEATURE_ROWS, CONTEXT_ROWS, GATE_ROWS, FIRST_HEAD = range(0, 4 * SHAPE_PAIRS, SHAPE_PAIRS)

#: A layer has one row of outputs, and so many inputs. The value's first layer and the policy's are
#: wide: they read the board's two sums, of the features and of the contexts.
WIDE, NARROW = 2 * ROW_SIZE, ROW_SIZE
#: The first row of each layer within a head. It has a row for each input, and then one of biases.
VALUE_FIRST = 0
VALUE_SECOND = VALUE_FIRST + WIDE + 1
POLICY_FIRST = VALUE_SECOND + NARROW + 1
POLICY_FEATURES = POLICY_FIRST + WIDE + 1
POLICY_CONTEXT = POLICY_FEATURES + NARROW + 1
#: The value is a single output: one row of weights, and one that begins with its bias.
VALUE_OUTPUT = POLICY_CONTEXT + NARROW + 1
HEAD_ROWS = VALUE_OUTPUT + 2
TABLE_ROWS = FIRST_HEAD + 2 * HEAD_ROWS

#: A context reads so many cells each way along each line.
CONTEXT_REACH = 3
#: Features and contexts count in parts of `UNIT`, and stop here, so that 63 of them fit 16 bits.
MAX_FEATURE = 4 * UNIT
#: Gates are fixed-point numbers, with this many bits after the point.
GATE_BITS = 13
