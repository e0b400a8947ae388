"""What an import is asked to do."""

from dataclasses import dataclass
from pathlib import Path

from core.files.folders import Folders
from core.records.infer_rules import Hints


@dataclass(frozen=True)
class Paste:
    """Games that have no file: a text that was pasted, or what came through a pipe."""

    content: bytes
    #: What a report calls it.
    name: str = ""

    @classmethod
    def of_text(cls, text: str) -> "Paste":
        """Return a paste. Its byte-order mark overrules any encoding that it names."""
        return cls(text.encode("utf-8-sig", errors="replace"))


#: A path is that of a file, an archive or a folder.
Source = Path | Paste


@dataclass(frozen=True)
class ImportRequest:
    folders: Folders
    sources: tuple[Source, ...]
    collection: str
    hints: Hints
