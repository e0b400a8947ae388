from rich.segment import Segment
from rich.style import Style
from textual import strip
from textual.cache import FIFOCache
from textual.color import Color
from textual.filter import Monochrome
from textual.geometry import Region

from tui.terminal.region_caches import turn_off_region_caches
from tui.terminal.strip_caches import turn_off_strip_caches


def worked_out(line):
    return [
        line.crop(1, 4),
        line.crop_extend(1, 9, None),
        line.divide([2, 5])[1],
        line.adjust_cell_length(3),
        line.apply_style(Style(bold=True)),
        line.apply_filter(Monochrome(), Color(0, 0, 0)),
        line.apply_offsets(1, 1),
    ]


def test_a_strip_without_caches_gives_the_same_lines_and_keeps_none(monkeypatch):
    segments = [Segment("ab", Style(color="red")), Segment("cde", Style(color="blue"))]
    monkeypatch.setattr(strip, "FIFOCache", FIFOCache)  # tests/conftest.py has turned them off.
    expected = worked_out(strip.Strip(segments))
    turn_off_strip_caches()
    line = strip.Strip(segments)
    first, second = worked_out(line), worked_out(line)
    assert first == second == expected
    assert all(one is not other for one, other in zip(first, second, strict=True))


def test_a_region_without_caches_gives_the_same_results_and_keeps_none(monkeypatch):
    for name, method in list(vars(Region).items()):
        if hasattr(method, "cache_info"):
            monkeypatch.setattr(Region, name, method)  # So that it is put back.
    region, other = Region(0, 0, 4, 4), Region(2, 2, 4, 4)
    assert region.intersection(other) is region.intersection(other)
    turn_off_region_caches()
    assert region.intersection(other) == Region(2, 2, 2, 2)
    assert region.intersection(other) is not region.intersection(other)
