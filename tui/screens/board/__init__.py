"""The one screen on which every game is played."""
