"""A check for options that take a number."""

import math

import click

from tui.i18n import _


def reject_nan(context: click.Context, option: click.Parameter, value: float) -> float:
    """Refuse `nan`, which passes for a number within any `click.FloatRange`."""
    if math.isnan(value):
        raise click.BadParameter(_("nan is not a number."))
    return value
