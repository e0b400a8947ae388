"""An input method's bytes, on a real pseudo-terminal."""

from rich.cells import cell_len

from tests.games import full_width, saved
from tools.terminal import ENTER, STONEHALL, Terminal

SWAP2 = [STONEHALL, "play", "五子棋", "--opening", "交换2", "--white", "人"]
BACKSPACE = "\x7f"


def cursor_follows(terminal, text):
    """Return whether the terminal's cursor stands right after the text."""
    screen = terminal.screen
    line = "".join(screen.buffer[screen.cursor.y][x].data for x in range(screen.cursor.x))
    return line.endswith(text) and cell_len(line) == screen.cursor.x


def test_words_are_played_and_the_cursor_waits_in_the_move_field(home, folders):
    with Terminal(SWAP2, home) as terminal:
        terminal.until(lambda: cursor_follows(terminal, "Move: "))
        terminal.send(full_width("h8 k11 ") + f"\x1b[200~{full_width('i9')}\x1b[201~{ENTER}")
        for byte in "不交还".encode():
            terminal.send(bytes([byte]))
            terminal.watch(0.01)
        terminal.until(lambda: cursor_follows(terminal, "Move: 不交还"))
        terminal.send(BACKSPACE)
        terminal.until(lambda: cursor_follows(terminal, "Move: 不交"))
        terminal.send(f"换{ENTER}")
        terminal.until(lambda: saved(folders) == [["h8", "k11", "i9", "stay"]])


def test_the_cursor_waits_in_a_text_field_from_the_start(home):
    with Terminal([STONEHALL], home) as terminal:
        terminal.until("You move first")
        terminal.send(full_width("bf"))
        terminal.until("Cancel")
        terminal.until(lambda: cursor_follows(terminal, "Player      "))
        terminal.send("王小明")
        terminal.until(lambda: cursor_follows(terminal, "Player     王小明 "))


def test_plain_mode_passes_over_what_backspace_leaves_of_a_character(home, folders):
    with Terminal([*SWAP2, "--plain", "--moves", "h8 h9 i9"], home) as terminal:
        terminal.until(">")
        terminal.send(f"不{BACKSPACE}交换{ENTER}退出{ENTER}")
        terminal.until_ended()
    assert saved(folders) == [["h8", "h9", "i9", "swap"]]
