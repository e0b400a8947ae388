"""Reading a name from a fixed list, as people type it."""

import re
import unicodedata
from collections.abc import Iterable

from core.errors import Reason, quoted
from core.rules.actions import UnreadableText
from core.rules.aliases import INPUT_METHOD_SIGNS, VARIANT_CHARACTERS, Aliases
from core.rules.reasons import BadChoice

#: How alike an alias must be to be a guess. One wrong character may be half of a word.
_LEAST_LIKENESS = 0.5


def plain_form(text: str) -> str:
    """Return a text with ASCII in place of full-width forms and of an input method's signs."""
    return unicodedata.normalize("NFKC", text).translate(INPUT_METHOD_SIGNS)


def fold(text: str) -> str:
    """Return the form in which names are compared: ` Search_3 ` and `search-3` are the same."""
    return re.sub(r"[\s_-]", "", unicodedata.normalize("NFKC", text)).casefold()


def unalias(text: str, aliases: Aliases) -> str:
    """Return the English name for which `text` stands, or else `text` itself.

    Raises `UnreadableText` if it stands for several.
    """
    word = _fold_alias(text)
    names = [name for name in aliases if word in aliases[name].replace("-", "").split()]
    if len(names) > 1:
        choices = ", ".join(aliases[name].split()[0] for name in names)
        raise UnreadableText(BadChoice.AMBIGUOUS(text=quoted(text), choices=choices))
    return names[0] if names else text


def begins_an_alias(text: str, aliases: Aliases) -> bool:
    """Return whether `text` is one of the aliases, or the start of one."""
    start = _fold_alias(text)
    return any(word.startswith(start) for words in aliases.values() for word in words.split())


def nearest(text: str, names: Iterable[str], aliases: Aliases | None = None) -> list[str]:
    """Return the names that `text` may be a misspelling of, the likeliest first.

    A text in another script gets an alias of one of them, unless two names are as likely.
    """
    from difflib import SequenceMatcher, get_close_matches  # Slow to import, and seldom needed.

    typed, by_fold = _fold_alias(text)[:100], {fold(name): name for name in names}
    own_words = [_aliases_like(text, name, aliases or {}) for name in by_fold.values()]
    if not any(own_words):
        return [by_fold[match] for match in get_close_matches(typed, by_fold)]

    def likeness(word: str) -> tuple[float, bool]:
        return SequenceMatcher(None, typed, word).ratio(), word[0] == typed[0]

    guesses = [max(words, key=likeness) for words in own_words if words]
    best = max((_LEAST_LIKENESS, False), *map(likeness, guesses))
    guesses = [guess for guess in guesses if likeness(guess) == best]
    return guesses if len(guesses) == 1 else []


def choose_name(
    text: str,
    names: Iterable[str],
    kind: Reason | str,
    aliases: Aliases | None = None,
    listed_like: str = "",
) -> str:
    """Return the name that `text` spells, or raise `UnreadableText` with the valid ones.

    `kind` says what was expected, such as `a game`. The error lists a name by an alias in the
    script of `text` or of `listed_like`, if it has one.
    """
    names = list(names)
    aliases = {name: words for name, words in (aliases or {}).items() if name in names}
    wanted = fold(unalias(text, aliases))
    for name in names:
        if fold(name) == wanted:
            return name
    choices = ([*_aliases_like(listed_like + text, name, aliases), name][0] for name in names)
    arguments = {"text": quoted(text), "kind": kind, "choices": ", ".join(choices)}
    guesses = nearest(text, names, aliases)
    if guesses:
        raise UnreadableText(BadChoice.MISSPELT(guess=guesses[0], **arguments))
    raise UnreadableText(BadChoice.UNKNOWN(**arguments))


def _fold_alias(text: str) -> str:
    return fold(text).translate(VARIANT_CHARACTERS).replace("、", "")


def _aliases_like(text: str, name: str, aliases: Aliases) -> list[str]:
    """Return a name's aliases in the script that `text` is written in."""
    scripts = _scripts_of(text)
    return [word for word in aliases.get(name, "").split() if _scripts_of(word) & scripts]


def _scripts_of(text: str) -> set[str]:
    """Return the scripts of the letters beyond ASCII, such as `CJK`."""
    letters = (letter for letter in fold(text[:100]) if letter.isalpha() and not letter.isascii())
    return {unicodedata.name(letter, "").partition(" ")[0] for letter in letters}
