"""Boxes over a screen. To add one, copy `choice.py` or `confirm.py`."""
