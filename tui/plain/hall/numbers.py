"""The numbers by which a guest types a challenge, a game or a key."""

from core.errors import N_, ReasonCode, StonehallError
from tui.plain.study.command_table import read_number


class BadNumber(ReasonCode):
    NOT_LISTED = N_("Nothing has the number {number}. Type {command} for a list.")


class Numbers:
    """Gives each id a number for the whole visit, so that none comes to mean something else."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def of(self, id: str) -> int:
        return self._numbers.setdefault(id, len(self._numbers) + 1)

    def read(self, text: str, listing_command: str) -> str:
        """Return the id that a typed number stands for, or raise `StonehallError`."""
        number = read_number(text, 1, 999_999)
        if number > len(self._numbers):
            raise StonehallError(BadNumber.NOT_LISTED(number=number, command=listing_command))
        return list(self._numbers)[number - 1]
