"""The search by threats, compiled, on the engine's board. It passes over no move.

Results mean nothing once the searcher's `nodes` have passed its `vcf_node_limit`.
"""

#: The sizes of the table that `table` describes.
TABLE_ENTRIES, ENTRY_WORDS = 1 << 18, 5
