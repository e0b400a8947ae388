from contextlib import ExitStack

import pytest

from tools.hall import Host
from tools.terminal import Terminal


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(stack, tmp_path):
    return lambda *flags: stack.enter_context(Host(tmp_path / "host", *flags))


@pytest.fixture
def connect(stack, tmp_path):
    return lambda host, name, *flags, **more: stack.enter_context(
        Terminal(host.ssh(name, *flags), tmp_path, **more)
    )
