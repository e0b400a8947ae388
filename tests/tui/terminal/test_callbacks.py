from functools import partial, wraps
from inspect import signature

import pytest
from textual import _callback

from tui.terminal import callbacks


class Sample:
    def bare(self): ...

    def full(self, a, /, b=1, *more, c, **options): ...

    def starred(*arguments): ...

    @wraps(full)
    def wrapped(self): ...


@pytest.mark.parametrize("name", ["bare", "full", "starred", "wrapped"])
def test_parameters_are_counted_as_by_their_signature(name):
    for function in (getattr(Sample, name), getattr(Sample(), name), len):
        assert callbacks.count_parameters(function) == len(signature(function).parameters)


def test_textual_counts_with_ours(monkeypatch):
    monkeypatch.setattr(_callback, "_count_parameters", None)  # So that it is put back.
    monkeypatch.setattr(callbacks, "count_parameters", lambda function: 7)
    callbacks.count_parameters_quickly()
    assert _callback.count_parameters(partial(Sample().full, 1)) == 6
