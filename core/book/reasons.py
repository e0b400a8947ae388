"""What can be wrong with a book."""

from core.errors import N_, ReasonCode


class BookProblem(ReasonCode):
    DAMAGED = N_("The opening book {name} is missing or damaged. Install Stonehall again.")
