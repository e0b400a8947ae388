"""The process that fills the cache ahead of need: `python -m core.engines.precompile PACKAGE...`.

It runs at low priority, and ends when it is done or when its input does.
"""

import sys

from core.files.priority import lower_priority
from core.files.processes import exit_when_input_ends


def main(packages: list[str]) -> None:
    lower_priority()  # At the very lowest, on a busy machine it would take many seconds to die.
    exit_when_input_ends()
    # These take most of the time where there is nothing to do, so they too are at low priority.
    from core.engines.compiler.cache import can_write_cache, load_cached

    for package in packages:
        if not load_cached(package) and can_write_cache():
            from core.engines.shared_compile import compile_or_join

            compile_or_join(package)


if __name__ == "__main__":
    main(sys.argv[1:])
