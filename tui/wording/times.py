"""Clocks, durations and dates."""

import math
from datetime import UTC, datetime

from tui.i18n import N_, _, ngettext

_MONTHS = (
    *(N_("Jan"), N_("Feb"), N_("Mar"), N_("Apr"), N_("May"), N_("Jun")),
    *(N_("Jul"), N_("Aug"), N_("Sep"), N_("Oct"), N_("Nov"), N_("Dec")),
)


def clock_face(seconds: float) -> str:
    """Return the time that is left as a clock shows it: `4:05`, or `1:04:05`."""
    minutes, second = divmod(math.ceil(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def word_duration(seconds: float) -> str:
    """Return whole minutes as `3 minutes`, and any other time as `90 s`."""
    if seconds and seconds % 60 == 0:
        minutes = int(seconds // 60)
        return ngettext("{count} minute", "{count} minutes", minutes).format(count=minutes)
    return _("{seconds} s").format(seconds=f"{seconds:g}")


def word_day(month: int, day: int) -> str:
    """Return a day of this year, such as `14 Mar`."""
    return _("{day} {month}").format(day=day, month=_(_MONTHS[month - 1]))


def word_age(moment: datetime) -> str:
    """Return how long ago a moment was, or its date if that was more than a day ago."""
    now = datetime.now(UTC)
    minutes = int((now - moment).total_seconds() // 60)
    if minutes == 0:
        return _("just now")
    if 0 < minutes < 60:
        return ngettext("{count} minute ago", "{count} minutes ago", minutes).format(count=minutes)
    if 0 < minutes < 24 * 60:
        hours = minutes // 60
        return ngettext("{count} hour ago", "{count} hours ago", hours).format(count=hours)
    month = _(_MONTHS[moment.month - 1])
    if moment.year == now.year:
        return _("{day} {month}, {time}").format(
            day=moment.day, month=month, time=f"{moment:%H:%M}"
        )
    return _("{day} {month} {year}").format(day=moment.day, month=month, year=moment.year)
