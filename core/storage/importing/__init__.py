"""Getting games into collections and out of them. docs/collections.md says what users see."""
