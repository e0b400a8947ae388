"""What the tests do in a tab with a mouse, a keyboard, files and a clipboard."""

import psutil

from tools.terminal import square_in

#: A window of 80 columns, which takes far less time to paint than a usual one.
SMALL = {"viewport": {"width": 720, "height": 480}}
CLIPBOARD = ["clipboard-read", "clipboard-write"]


def press(tab, keys):
    for key in keys.split():
        tab.page.keyboard.press(key)


def click_square(tab, name):
    tab.page.mouse.click(*tab.pixels_of(*square_in(tab.lines, name)))


def connect_again(tab, interrupt):
    """Call `interrupt`, and wait for the next connection. What is shown after that is new."""
    tab.page.evaluate("text => new Promise(done => terminal.write(text, done))", "\x1b[2J")
    with tab.page.expect_websocket():
        interrupt()


def upload(tab, name, content):
    with tab.page.expect_file_chooser() as chooser:
        tab.page.get_by_role("button", name="Choose a file").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def download(tab, keys):
    """Return the name and the content of the file that these keys export."""
    with tab.page.expect_download() as started:
        press(tab, keys)
    return started.value.suggested_filename, started.value.path().read_bytes()


def wait_for_clipboard(tab, text):
    tab.page.wait_for_function(
        "text => (navigator.clipboard.readText().then("
        "found => window.copied = found), window.copied === text)",
        arg=text,
        polling=20,
    )


def paste(tab, text):
    tab.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    press(tab, "Control+v")


def assert_ended(processes):
    """Wait until these processes are gone. One that only waits for its parent to notice counts."""
    assert processes
    for _ in range(400):
        processes = list(filter(_is_running, processes))
        psutil.wait_procs(processes, timeout=0.05)
    assert processes == []


def _is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
