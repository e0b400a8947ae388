"""What is practised: a study or a named opening, and a colour."""

from enum import Enum, auto
from typing import NamedTuple

from core.rules.position import Colour, OpeningName
from core.storage.studies.summary import StudySummary

#: Where lines come from.
Subject = StudySummary | OpeningName

STUDY_PREFIX, OPENING_PREFIX = "study:", "opening:"


def subject_id(subject: Subject) -> str:
    """Return the name under which a subject's lines are stored. Renaming a study keeps it."""
    if isinstance(subject, OpeningName):
        return OPENING_PREFIX + subject.name
    return STUDY_PREFIX + subject.id


class Repertoire(NamedTuple):
    subject: Subject
    #: The colour with which the player begins. A swap changes it, as in a game.
    colour: Colour


class SubjectProgress(NamedTuple):
    subject: Subject
    #: For each colour that is being practised, how many of its lines are due.
    due: dict[Colour, int]


class Occasion(Enum):
    """Why a line is asked."""

    NEW = auto()
    #: It has been practised, and its study or the book has changed since.
    CHANGED = auto()
    DUE = auto()
    #: It is not due yet, but nothing else is left to practise.
    EARLY = auto()
    #: It had a slip earlier in this sitting.
    AGAIN = auto()


class AskedLine(NamedTuple):
    """What a front end says of a line, besides its moves."""

    repertoire: Repertoire
    occasion: Occasion
