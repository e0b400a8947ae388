"""The process that fills the cache ahead of need: `python -m core.engines.precompile PACKAGE...`.

It runs at low priority, and ends when it is done or when its input does.
"""

import sys

from core.files.priority import lower_priority
from core.files.processes import exit_when_input_ends


def main(packages: list[str]) -> None:
    lower_priority()  # Not to the lowest, at which it could take many seconds even to exit.
    exit_when_input_ends()
    # The imports are slow, so they come after the priority has been lowered.
    from core.engines.compiler.cache import can_write_cache, load_cached

    for package in packages:
        if not load_cached(package) and can_write_cache():
            from core.engines.shared_compile import compile_or_join

            compile_or_join(package)


if __name__ == "__main__":
    main(sys.argv[1:])
