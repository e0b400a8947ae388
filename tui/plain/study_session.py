"""Plain mode's entry point for a study."""

import asyncio
import sys

from core.storage.user_data import UserData
from core.study.document import StudyDocument, StudyStore
from tui.plain.main_loop import PlainMode
from tui.wording.unsaved import unsaved_games_message


def run_study(user_data: UserData, document: StudyDocument, store: StudyStore | None) -> None:
    """Study line by line, and play any game that is begun from there. Without `store` it is new."""
    session = PlainMode(user_data)
    try:
        asyncio.run(session.run_study(document, store))
    finally:
        print(unsaved_games_message(session.unsaved_games), end="", file=sys.stderr)
