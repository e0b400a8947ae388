"""What an import is asked to do."""

import re
from dataclasses import dataclass
from pathlib import Path

from core.files.folders import Folders
from core.files.text import without_controls
from core.records.infer_rules import Hints

_LONGEST_FILE_NAME = 255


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


@dataclass(frozen=True)
class UploadedFile(Paste):
    """A file that a browser has sent. It is read as one of that name would be, but from memory."""

    @classmethod
    def named(cls, name: str, content: bytes) -> "UploadedFile":
        """Return the file, with a name that is fit to show and has no folders in it."""
        last_part = re.split(r"[/\\]", name)[-1][-_LONGEST_FILE_NAME:]
        return cls(content, without_controls(last_part) if last_part.strip(". ") else "?")


#: A path is that of a file, an archive or a folder.
Source = Path | Paste


def is_nameless(source: Source) -> bool:
    """Return whether a source has no file's name, from which a format or a title could follow."""
    return isinstance(source, Paste) and not isinstance(source, UploadedFile)


@dataclass(frozen=True)
class ImportRequest:
    folders: Folders
    sources: tuple[Source, ...]
    collection: str
    hints: Hints
