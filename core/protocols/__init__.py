"""Talking with other programs, as an engine or to one."""
