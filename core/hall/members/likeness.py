"""Whether one name could pass for another."""

import unicodedata
from functools import lru_cache

from confusable_homoglyphs.confusables import is_confusable

_ALIKE = {"i": "l", "1": "l", "0": "o", "rn": "m", "vv": "w"}


def skeletons_of(name: str) -> set[str]:
    """Return the forms of a name that are compared.

    Names that share one differ only in case, accents, signs or look-alike letters.
    """
    return {_skeleton(name), _skeleton(name.casefold())}


def _skeleton(name: str) -> str:
    letters = (letter for letter in unicodedata.normalize("NFKD", name) if letter.isalnum())
    skeleton = "".join(map(_plainest, letters)).casefold()
    for written, seen in _ALIKE.items():
        skeleton = skeleton.replace(written, seen)
    return skeleton


@lru_cache(maxsize=1024)
def _plainest(letter: str) -> str:
    """Return the one letter that stands for all that look like this one."""
    if letter.isascii():
        return letter
    family = {
        letter,
        *(far for near in _look_alikes(letter) for far in (near, *_look_alikes(near))),
    }
    bare = ("".join(filter(str.isalnum, unicodedata.normalize("NFD", member))) for member in family)
    return min(filter(None, bare))


def _look_alikes(text: str) -> list[str]:
    found = is_confusable(text, greedy=True) if len(text) == 1 else None
    return [homoglyph["c"] for homoglyph in found[0]["homoglyphs"]] if found else []
