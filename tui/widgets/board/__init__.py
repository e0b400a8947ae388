"""The board: what is on each point, how a surface draws that, and the widget."""
