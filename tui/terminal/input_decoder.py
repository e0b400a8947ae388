"""From the bytes that a terminal sends to events, however a slow link has cut them up.

Private to Textual: `XTermParser`, its only parser of a terminal's input.
"""

import codecs
import math
import re
from collections.abc import Iterator

from textual._xterm_parser import XTermParser
from textual.events import Key, Paste
from textual.message import Message

from tui.terminal.probe import REPLY, REPLY_START, Reply

_ESC = "\x1b"
#: With nothing after it for this long, Esc was the key and not the start of a sequence.
_ESCAPE_SECONDS, _ESCAPE_SECONDS_OVER_SSH = 0.1, 0.6
_LATE_SEQUENCE_SECONDS = 2.0  # How late the rest of a sequence may still come.
#: In kitty's protocol, text that belongs to no key, up to the end of its first character.
_TEXT_EVENT = re.compile(r"(\x1b\[0;[0-9:]*;)[0-9]+")
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_REMEMBERED = 24  # Characters of a sequence.


def may_be_alt(key: Key) -> bool:
    """Return whether an Esc came at once with the next key. Alt and that key send the same."""
    return key.key == "escape" and len(key.character or "") > 1


class InputDecoder:
    def __init__(self, *, over_ssh: bool) -> None:
        self._escape_seconds = _ESCAPE_SECONDS_OVER_SSH if over_ssh else _ESCAPE_SECONDS
        self._parser = XTermParser()
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        self._sequence = ""
        self._holding_escape = self._is_escape_in_this_read = False
        self._escape_sent_at = -math.inf
        #: The characters of a paste so far. At an Esc among them, Textual would make them keys.
        self._pasted: list[str] | None = None
        #: The start of what may be a reply. Textual's parser would turn one into keys.
        self._reply = ""
        #: Seconds without input after which `time_out` is due, or None if it has nothing to do.
        self.timeout_seconds: float | None = None

    def feed(self, data: bytes, now: float) -> Iterator[Message]:
        self._is_escape_in_this_read = False
        for character in self._decode(data):
            if self._pasted is not None:
                yield from self._add_to_paste(self._pasted, character)
            elif REPLY.fullmatch(self._reply + character):
                yield Reply(self._reply + character)
                self._reply = ""
            elif REPLY_START.fullmatch(self._reply + character):
                self._reply += character
            else:
                yield from self._give_up_reply()
                yield from self._take(character, now)
        self.timeout_seconds = (
            self._escape_seconds if self._holding_escape else _LATE_SEQUENCE_SECONDS
        )

    def time_out(self, now: float) -> Iterator[Message]:
        if self._holding_escape:
            self._holding_escape, self._escape_sent_at = False, now
            yield Key("escape", _ESC)
        yield from self._give_up_reply()
        yield from self._parser.tick()
        self.timeout_seconds = None

    def _take(self, character: str, now: float) -> Iterator[Message]:
        # No key of ours is `[`, so after an Esc it is the rest of an arrow, come late.
        late = character == "[" and now - self._escape_sent_at < _LATE_SEQUENCE_SECONDS
        if late or (self._holding_escape and character in "[P"):
            self._reply = _ESC + character
        elif self._holding_escape and character == "O":
            yield from self._parse(_ESC)
        elif self._holding_escape:
            came_together = self._is_escape_in_this_read and character != _ESC
            yield Key("escape", _ESC + character if came_together else _ESC)
        self._holding_escape, self._escape_sent_at = character == _ESC, -math.inf
        self._is_escape_in_this_read = self._holding_escape
        if not (self._holding_escape or self._reply):
            yield from self._parse(character)

    def _add_to_paste(self, pasted: list[str], character: str) -> Iterator[Message]:
        pasted.append(character)
        if character == _PASTE_END[-1] and "".join(pasted[-len(_PASTE_END) :]) == _PASTE_END:
            self._pasted = None
            yield Paste("".join(pasted[: -len(_PASTE_END)]).replace("\0", ""))

    def _give_up_reply(self) -> Iterator[Message]:
        """Treat as keys what began like a reply to the probe, and is none."""
        held, self._reply = self._reply, ""
        if held == _ESC + "P":
            yield Key("escape", _ESC)
            held = "P"
        for character in held:
            yield from self._parse(character)

    def _parse(self, character: str) -> list[Message]:
        text = character
        # An input method's word is one sequence, which is too long for the parser from the fifth
        # Chinese character on. So each character becomes a sequence of its own.
        text_event = _TEXT_EVENT.fullmatch(self._sequence) if character == ":" else None
        if text_event:
            text, self._sequence = f"u{text_event[1]}", text_event[1]
        else:
            self._sequence = _ESC if character == _ESC else (self._sequence + text)[:_REMEMBERED]
        if self._sequence == _PASTE_START:
            self._parser, self._sequence, self._pasted = XTermParser(), "", []
            return []
        try:
            return list(self._parser.feed(text))
        except (ValueError, OverflowError, ZeroDivisionError):
            self._parser = XTermParser()  # A sequence with senseless numbers has ended the old.
            return []
