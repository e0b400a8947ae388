import os
import re
import subprocess
import sys
from unittest.mock import Mock, call

import pytest

from core.files import priority

ASK_AND_REPORT = """
import os, subprocess
from core.files.priority import ask_for_short_time_slices
os.nice(3)
niceness = os.nice(0)
ask_for_short_time_slices()
assert os.nice(0) == niceness
subprocess.run(["cat", "/proc/self/sched"])
"""


def has_time_slices_on_request():
    if sys.platform != "linux" or not os.access("/proc/self/sched", os.R_OK):
        return False
    return tuple(map(int, re.findall(r"\d+", os.uname().release)[:2])) >= (6, 12)


@pytest.mark.skipif(not has_time_slices_on_request(), reason="needs Linux 6.12")
def test_short_time_slices_go_to_later_children_and_leave_the_priority_alone():
    report = subprocess.check_output([sys.executable, "-c", ASK_AND_REPORT], text=True)
    assert re.search(r"se\.slice +: +100000\n", report)


def test_a_session_is_lowered_even_if_another_has_just_been(monkeypatch):
    write = Mock(side_effect=[BlockingIOError, BlockingIOError, None])
    monkeypatch.setattr("pathlib.Path.write_text", write)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    priority._lower_session(19)
    assert write.call_args_list == [call("19")] * 3
