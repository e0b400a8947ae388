"""Which imported records are only studies, and what an imported study is called."""

from pathlib import PurePath

from core.files.text import without_controls
from core.game.tree import LONGEST_TITLE
from core.records.record import Record
from core.records.tree_record import TreeRecord


def is_opening_tree(record: Record, tree: TreeRecord) -> bool:
    """Return whether it has variations, but neither players nor a stated result.

    Nobody has played its main line, even if that ends in a win.
    """
    if record.details.black or record.details.white or record.stated:
        return False
    return any(len(node.children) > 1 for node in tree.tree.root.walk())


def study_title(record: Record, tree: TreeRecord, file: PurePath | None, number: int) -> str:
    """Return the title for the study of a file's game. If it is "", the study goes by its players.

    A title that is only a number, as match programs write it, comes after the file's name.
    """
    details, name = record.details, without_controls(file.stem) if file else ""
    if tree.title:
        title = f"{name} {tree.title}" if tree.title.isdecimal() else tree.title
    elif details.event and (not record.result or is_opening_tree(record, tree)):
        title = details.event
    elif details.black or details.white or not name:
        title = ""
    else:
        title = name if number == 1 else f"{name} {number}"
    return " ".join(title.split())[:LONGEST_TITLE].rstrip()
