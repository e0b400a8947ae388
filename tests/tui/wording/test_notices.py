import json
from dataclasses import fields
from itertools import product
from pathlib import Path
from typing import get_args

import pytest

from core.errors import Reason
from core.hall.lobby.lobby import Activity
from core.hall.notices import read_notice, write_notice
from core.rules.reasons import Illegal
from core.table.notices import ComputerFailed, HallNotice, Notice, Refusal, Refused, SavedToSlot
from core.table.request import Request
from tui.wording.lobby import word_activity
from tui.wording.notices import word_notice, word_request
from tui.wording.status_message import StatusMessage, Tone

#: For each type of field, the values that may lead to different sentences.
EXAMPLES = {
    str: ["Ann"],
    str | None: ["Bob", None],
    int: [17],
    float: [2.5],
    bool: [True, False],
    Path | None: [Path("aside.json"), None],
    Reason: [Illegal.OCCUPIED(point="d4")],
    Request: list(Request),
}


def examples_of(notice_type):
    if notice_type is Refusal:
        return list(Refusal)
    choices = [EXAMPLES[field.type] for field in fields(notice_type)]
    return [notice_type(*values) for values in product(*choices)]


@pytest.mark.parametrize("notice_type", get_args(Notice))
def test_each_notice_has_its_own_text_with_all_its_arguments(notice_type):
    notices = examples_of(notice_type)
    texts = [word_notice(notice).text for notice in notices]
    assert len(set(texts)) == len(notices)
    for notice, text in zip(notices, texts, strict=True):
        assert text and "{" not in text
        for value in vars(notice).values() if notice_type is not Refusal else ():
            assert isinstance(value, bool | Request | None) or str(value) in text


@pytest.mark.parametrize("notice_type", get_args(Notice))
def test_each_notice_is_translated(notice_type, translated):
    for notice in examples_of(notice_type):
        assert word_notice(notice).text.startswith("<")


@pytest.mark.parametrize("notice_type", get_args(HallNotice))
def test_a_notice_of_the_hall_reaches_the_guest_as_a_typed_value(notice_type):
    for notice in examples_of(notice_type):
        assert read_notice(json.loads(json.dumps(write_notice(notice)))) == notice


def test_the_tone_tells_a_refusal_a_success_and_a_problem_apart():
    reason = Illegal.GAME_OVER()
    assert word_notice(Refused(reason)) == StatusMessage("The game is over.", Tone.REFUSAL)
    assert word_notice(SavedToSlot(2)) == StatusMessage("Saved to slot 2.", Tone.SUCCESS)
    assert word_notice(ComputerFailed("master", reason, will_retry=True)).tone is Tone.PROBLEM


def test_each_request_and_activity_has_its_own_words():
    requests = {word_request(request, asker) for request in Request for asker in ("Ann", None)}
    assert len(requests) == 2 * len(Request)
    assert len({word_activity(activity) for activity in Activity}) == len(Activity)
