"""Games in other programs' formats. docs/records.md describes them."""
