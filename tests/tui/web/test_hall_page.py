"""A hall's page, in Chromium at a desktop's size."""

import json
from contextlib import closing

from core import read_games
from tests.records import SAMPLES
from tests.tui.host.test_serve import needs_ssh
from tests.tui.web import desktop
from tests.tui.web.breakable_link import BreakableLink
from tests.tui.web.desktop import SMALL, click_square, press
from tools.terminal import ENTER, Terminal

MUSIC_ON = "music.play = true\nmusic.play_over_ssh = true\ndisplay.animation = false\n"


def come_in(tab, name):
    tab.page.get_by_placeholder("Your name").fill(name)
    press(tab, "Enter")
    return tab


@needs_ssh
def test_a_guest_comes_back_to_a_game_whose_watcher_goes_on_to_upload_and_download(
    serve, open_tab, stack, tmp_path
):
    host = serve("--open", "--max-engines=0", "--max-upload=0.01")
    link = stack.enter_context(closing(BreakableLink(host.url)))
    ann = come_in(open_tab(link.url, SMALL, permissions=desktop.CLIPBOARD), "Ann")
    ann.until("Offer a game")
    anns_app = host.apps
    (home,) = (path for path in (host.hall / "guests").iterdir() if path.is_dir())
    (home / "settings.toml").write_text(MUSIC_ON)
    bob = stack.enter_context(Terminal(host.ssh("bob"), tmp_path))
    press(ann, "o")
    ann.click("Offer it")
    bob.click(*bob.find("Accept (Enter)"))
    ann.until("Move:")
    bob.until("Move:")

    desktop.connect_again(ann, link.cut)
    ann.until("Move:")
    desktop.assert_ended(anns_app)
    if "Your move" in ann.text:
        click_square(ann, "f5")
    else:
        bob.send("f5" + ENTER)
    bob.until(lambda: bob.moves == ["f5"])
    ann.until("▸f5")
    assert "♪" not in ann.text
    assert host.process.children(recursive=True) == [host.fork_server, *host.apps]

    press(ann, "Control+o")
    ann.click("Link")
    url = json.loads(host.command("games", "--json").stdout)["url"]
    ann.until(url)
    desktop.wait_for_clipboard(ann, url)
    cy = come_in(open_tab(url, SMALL), "Cy")
    cy.until("▸f5")

    press(cy, "Control+r")
    cy.click("Library")
    cy.until("Library   0 games")
    press(cy, "i")
    desktop.upload(cy, "large.pgn", bytes(11_000))
    cy.page.get_by_text("That file is larger than 0.01 MB.").wait_for()
    desktop.upload(cy, "club.pgn", (SAMPLES / "club.pgn").read_bytes())
    cy.until("The collection that the games go into")
    press(cy, "Enter")
    cy.until("2 games added to club.")
    name, content = desktop.download(cy, "q w 1")
    assert (name, len(list(read_games(content)))) == ("club.pgn", 2)

    apps = host.apps
    ann.page.close()
    cy.page.close()
    bob.process.terminate()
    desktop.assert_ended(apps)


def test_an_invitation_makes_a_browser_the_members_until_the_host_withdraws_it(serve, open_tab):
    host = serve("--invited", "--max-engines=0")
    link = json.loads(host.command("invite", "O'Neil", "--json").stdout)["url"]
    tab = open_tab(link, SMALL)
    tab.page.get_by_text("invited to this hall as O'Neil").wait_for()
    tab.page.reload()  # Looking does not use it up.
    assert (tab.page.context.cookies(), host.apps) == ([], [])
    tab.page.get_by_role("button", name="Come in").dblclick()
    tab.until("O'Neil")
    assert "join-" not in tab.page.url
    assert tab.page.evaluate("document.cookie") == ""

    markup = "<img src=x> [b]&lt;"
    tab.type(f"@{markup}\n")
    tab.until(f"O'Neil: {markup}")
    assert (tab.page.locator("img").count(), tab.page.title()) == (1, "Stonehall")

    host.kill()
    desktop.connect_again(tab, host.start)
    tab.until(f"O'Neil: {markup}")
    host.command("revoke", "O'Neil").check_returncode()
    tab.page.get_by_text("This browser has been removed").wait_for()
    tab.page.reload()
    tab.page.get_by_text("Ask the host for an invitation").wait_for()
