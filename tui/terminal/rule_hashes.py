"""Hashing the rules of a stylesheet quickly.

To style a widget, Textual looks every rule up in a set. Its hash is by identity, but is in Python.
"""

from textual.css.model import RuleSet


def hash_rules_quickly() -> None:
    """Replace `RuleSet.__hash__` with the built-in one, before any stylesheet is read."""
    RuleSet.__hash__ = object.__hash__  # type: ignore[method-assign]
