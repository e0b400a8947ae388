"""The guest's end of a link: commands, questions that get an answer, and who hears what."""

import asyncio
from collections.abc import Callable
from itertools import count

from core.errors import StonehallError
from core.game.document import Document
from core.hall.link import Link
from core.players.messages import read_reason


class Messenger:
    def __init__(self, link: Link) -> None:
        self._link, self._numbers = link, count(1)
        self._waiting: dict[int, asyncio.Future[Document]] = {}
        self._handlers: dict[str, Callable[[Document], object]] = {"answer": self._take_answer}

    def send(self, kind: str, **content: object) -> None:
        """Send a command. If it is refused, a notice says so."""
        self._link.send(kind, **content)

    async def ask(self, kind: str, **content: object) -> Document:
        """Send a message, and return the hall's answer. Raises `StonehallError` if it refuses."""
        number = next(self._numbers)
        answer = self._waiting[number] = asyncio.Future[Document]()
        self._link.send(kind, question=number, **content)
        try:
            return await answer
        finally:
            del self._waiting[number]

    def on(self, kind: str, handler: Callable[[Document], object]) -> None:
        """Have the hall's messages of this kind go to `handler`."""
        self._handlers[kind] = handler

    async def listen(self, otherwise: Callable[[Document], object]) -> None:
        """Hand each message to its handler, or else to `otherwise`, until the hall has gone."""
        async for message in self._link.messages():
            self._handlers.get(message["kind"], otherwise)(message)

    def _take_answer(self, message: Document) -> None:
        answer = self._waiting.get(message["question"])
        if not answer or answer.done():
            return
        if "refusal" in message:
            answer.set_exception(StonehallError(read_reason(message["refusal"])))
        else:
            answer.set_result(message["content"])
