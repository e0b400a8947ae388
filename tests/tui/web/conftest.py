from contextlib import ExitStack

import pytest

from tools.browser import CHROMIUM, DESKTOP, OwnServer, Tab, chromium
from tools.hall import Host


@pytest.fixture(scope="module")
def browser():
    """Chromium. No async test can run while it is open, so it is kept for only one module."""
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    with chromium() as browser:
        yield browser


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def own_server(stack, folders):
    return stack.enter_context(OwnServer(folders.data))


@pytest.fixture
def serve(stack, tmp_path):
    def serve(*flags):
        return stack.enter_context(Host(tmp_path / "host", "--web", "127.0.0.1:0", *flags))

    return serve


@pytest.fixture
def open_tab(stack, browser):
    """Open an address in a browser that has no cookies. No page may have an error at the end."""
    tabs = []

    def open_tab(url, device=DESKTOP, **options):
        tabs.append(Tab(stack.enter_context(browser.new_context(**device | options)), url))
        return tabs[-1]

    yield open_tab
    assert [error for tab in tabs for error in tab.errors if "net::ERR" not in error] == []
