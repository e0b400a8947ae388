import pytest

from tui.terminal.input_decoder import InputDecoder, may_be_alt


def keys(*pieces, gap, over_ssh=False):
    decoder, events = InputDecoder(over_ssh=over_ssh), []
    for number, piece in enumerate(pieces):
        now = number * gap
        events += decoder.feed(piece, now)
        if decoder.timeout_seconds < gap:
            events += decoder.time_out(now + decoder.timeout_seconds)
    return " ".join(getattr(event, "key", type(event).__name__) for event in events)


@pytest.mark.parametrize(
    ("pieces", "gap", "expected"),
    [
        ((b"\x1b", b"[", b"C"), 0.05, "right"),
        ((b"\x1b[", b"C"), 0.5, "right"),
        ((b"\x1b", b"[", b"C"), 0.5, "escape right"),
        ((b"\x1b[<0;1", b"0;5M"), 0.5, "MouseDown"),
        ((b"\x1bf5\r",), 0, "escape f 5 enter"),
        ((b"\x1b\x1bOA",), 0, "escape up"),
        ((b"\x1b", b"["), 5, "escape left_square_bracket"),
        ((b"\x1b[200~f5\x1b[201~x",), 0, "Paste x"),
        ((b"\xc3", b"\xa9\xff"), 0.5, "é"),
        ((b"\xe4", b"\xba\xa4\xe6\x8d", b"\xa2"), 5, "交 换"),
        ((b"\x1b[0;;20132:25442:20132:", b"25442:20132:25442ux"), 0, "交 换 交 换 交 换 x"),
    ],
)
def test_keys_come_whole_however_their_bytes_arrive(pieces, gap, expected):
    assert keys(*pieces, gap=gap) == expected


def test_an_escape_sequence_in_a_paste_stays_text():
    text = "\x1b[31mred\x1b\x1b[0m\tf5\r"
    data, decoder = f"\x1b[200~{text}\x1b[201~x".encode(), InputDecoder(over_ssh=False)
    paste, key = [event for byte in data for event in decoder.feed(bytes([byte]), 0)]
    assert (paste.text, key.key) == (text, "x")


@pytest.mark.parametrize(("pieces", "expected"), [((b"\x1bb",), True), ((b"\x1b", b"b"), False)])
def test_only_an_esc_that_comes_at_once_with_a_key_may_be_alt(pieces, expected):
    decoder = InputDecoder(over_ssh=True)
    escape, letter = [event for piece in pieces for event in decoder.feed(piece, 0)]
    assert (may_be_alt(escape), may_be_alt(letter)) == (expected, False)


def test_over_ssh_esc_waits_longer_for_the_rest_of_an_arrow():
    assert keys(b"\x1b", b"[", b"C", gap=0.5, over_ssh=True) == "right"
    assert keys(b"\x1b", b"x", gap=1, over_ssh=True) == "escape x"
