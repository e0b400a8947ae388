import os
import re
import subprocess
import sys

import pytest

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
