"""textual-serve starts the app on pipes, and names its driver in TEXTUAL_DRIVER."""

import os
import subprocess

from tools.terminal import STONEHALL


def packet(data):
    return b"D" + len(data).to_bytes(4, "big") + data


def read_until(process, wanted):
    output = b""
    while wanted not in output:
        chunk = os.read(process.stdout.fileno(), 65536)
        assert chunk, output
        output += chunk
    return output


def test_the_app_runs_under_textuals_web_driver():
    variables = {"TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver", "COLUMNS": "80"}
    pipe = subprocess.PIPE
    with subprocess.Popen([STONEHALL], stdin=pipe, stdout=pipe, env=os.environ | variables) as app:
        try:
            assert read_until(app, b"Quit").startswith(b"__GANGLION__\n")
            os.write(app.stdin.fileno(), packet(b"\r"))
            read_until(app, b"Undo")
        finally:
            app.kill()
