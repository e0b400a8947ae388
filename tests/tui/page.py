"""A stand-in for the browser's page, for apps that run in the test's own process."""

from tests.games import eventually
from tui.terminal.environment import BROWSER_DRIVER, PLACE_VARIABLE
from tui.terminal.page import Page, Upload


class FakePage:
    """Every app that starts from now on is in this page, and begins at the last one's place."""

    def __init__(self, monkeypatch):
        self._monkeypatch = monkeypatch
        self.place = ""
        #: Their contents, by their names.
        self.downloads = {}
        monkeypatch.setenv("TEXTUAL_DRIVER", BROWSER_DRIVER)
        monkeypatch.setattr(Page, "show", lambda page, state: self.go_to(state.place))
        monkeypatch.setattr(
            Page, "download", lambda page, content, name: self.downloads.update({name: content})
        )

    def go_to(self, place):
        self.place = place
        self._monkeypatch.setenv(PLACE_VARIABLE, place)

    async def is_at(self, place):
        await eventually(lambda: self.place == place, lambda: self.place)

    def upload(self, user, name, content):
        user.app.call_later(user.app.page.receive, Upload(name, content))
