"""What the hall's server and the fork server say to each other.

To ask for a process, the hall sends one byte on the control socket, with five descriptors: a
new socket for this request, the guest's link to the hall, and their standard input, output and
error. The rest is said on the new socket, a line at a time:

1. The fork server gives the child's process id, or the negated number of an error.
2. The hall's server gives a `ForkRequest`, which only the child reads.
3. The fork server gives the child's exit status.
"""

import json
from typing import NamedTuple

DESCRIPTORS = 5


class ForkRequest(NamedTuple):
    """What a guest's process must know. The last three fields are limits of the hall."""

    home: str
    environment: dict[str, str]
    megabytes: float
    columns: int
    rows: int

    def write(self) -> bytes:
        return json.dumps(self).encode() + b"\n"

    @classmethod
    def read(cls, line: bytes) -> "ForkRequest":
        return cls(*json.loads(line))
