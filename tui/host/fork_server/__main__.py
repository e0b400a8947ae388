"""Load the app, and fork a guest's process for each request."""

import gc
import sys

from tui.host.fork_server.hot_code import import_packed, read_hot_code

#: Python takes small objects from pools, each for one size of block.
_BLOCK_SIZES = range(48, 513, 16)
_FILLER_BYTES = 2**18  # For each size. That is more than loading leaves free.
_filler: list[bytes] = []


def load_app() -> None:
    """Import all that a guest may need. What is imported before this is not packed."""
    import_packed("tui.host.guest_app", read_hot_code())

    import tui.host.guest  # noqa: F401
    from tui.host.fork_server.late_imports import import_late_imports
    from tui.host.fork_server.warm_up import fill_caches
    from tui.terminal.callbacks import count_parameters_quickly
    from tui.terminal.region_caches import turn_off_region_caches
    from tui.terminal.rule_hashes import hash_rules_quickly
    from tui.terminal.strip_caches import turn_off_strip_caches

    import_late_imports()
    turn_off_strip_caches()
    turn_off_region_caches()
    count_parameters_quickly()
    hash_rules_quickly()
    fill_caches()


def prepare_to_share() -> None:
    """Spare the children writes to what is loaded, since each write copies a whole page."""
    gc.collect()
    gc.freeze()  # A collection writes to every object that it visits.
    gc.collect()  # The next full one is due by how much has survived the last.
    # A child would write to each name that it evicts from the cache of types' attributes.
    getattr(sys, "_clear_internal_caches", sys._clear_type_cache)()  # Renamed in Python 3.13.
    # A child would put its new objects into the gaps between the old ones.
    for size in _BLOCK_SIZES:
        _filler.extend(bytes(size - sys.getsizeof(b"")) for _ in range(_FILLER_BYTES // size))


def main() -> None:
    load_app()

    from tui.host import guest
    from tui.host.fork_server.loop import LINK, fork_guests

    prepare_to_share()
    request = fork_guests()
    guest.main(LINK, request.megabytes, (request.columns, request.rows))


if __name__ == "__main__":
    main()
