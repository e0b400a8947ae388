"""The way into a hall from a browser. It builds on `tui.web`."""
