"""Comparing sizes."""

from textual.geometry import Size


def has_room_for(room: Size, size: Size) -> bool:
    """Return whether something of this size fits in the room."""
    return size.width <= room.width and size.height <= room.height
