"""What the fork server loads ahead of its children."""

import sys
from importlib import import_module
from types import CodeType

import pytest

from tui.host.fork_server.hot_code import code_of, import_packed, read_hot_code, source_spec
from tui.host.fork_server.late_imports import import_late_imports

LATE = """
def later():
    from shop.rooms import (
        cellar,
        attic as loft,
    )
    import no_such_module, shop.garden  # Seldom needed.
"""
COUNTER = """
class Counter:
    def doubled(self, numbers):
        return [2 * number for number in numbers]

    def never_run(self):
        raise ValueError

def make_adder(step):
    return lambda number: number + step
"""


@pytest.fixture
def shop(tmp_path, monkeypatch):
    """Make a package, and return a function that lists its loaded modules."""
    files = {"front": LATE, "counter": COUNTER, "rooms/cellar": "def f():\n    import shop.well"}
    empty = ("__init__", "garden", "well", "unused", "rooms/__init__", "rooms/attic")
    (tmp_path / "shop" / "rooms").mkdir(parents=True)
    for name, source in (files | dict.fromkeys(empty, "")).items():
        (tmp_path / "shop" / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)

    def loaded():
        return {name.removeprefix("shop.") for name in sys.modules if name.startswith("shop.")}

    yield loaded
    for name in [name for name in sys.modules if name.partition(".")[0] == "shop"]:
        del sys.modules[name]


def test_imports_inside_functions_are_followed_from_module_to_module(shop):
    import_module("shop.front")
    import_late_imports(("shop.",))
    assert shop() == {"front", "rooms", "rooms.cellar", "rooms.attic", "garden", "well"}


def test_packed_code_runs_as_before_and_what_has_gone_from_the_list_is_passed_over(shop):
    finders = list(sys.meta_path)
    hot = {"Counter.doubled", "make_adder.<locals>.<lambda>", "Counter.gone"}
    import_packed("shop.front", {"shop.counter": hot, "shop.gone": {"f"}, "gone.too": set()})
    assert (shop(), sys.meta_path) == ({"front", "counter"}, finders)
    counter = sys.modules["shop.counter"]
    assert (counter.Counter().doubled([1, 2]), counter.make_adder(1)(2)) == ([2, 4], 3)
    with pytest.raises(ValueError) as raised:
        counter.Counter().never_run()
    assert "raise ValueError" in str(raised.traceback[-1].statement)


def functions_in(code):
    inner = [each for each in code.co_consts if isinstance(each, CodeType)]
    return {code.co_qualname}.union(*map(functions_in, inner))


def test_nine_tenths_of_our_hot_code_still_exists():
    ours = {
        name: hot for name, hot in read_hot_code().items() if name.startswith(("core.", "tui."))
    }
    specs = filter(None, map(source_spec, ours))
    found = sum(len(ours[spec.name] & functions_in(code_of(spec))) for spec in specs)
    assert found > 0.9 * sum(map(len, ours.values())), "Run python -m tools.hot_code"
