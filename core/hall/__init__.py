"""Guests who play each other. Nothing here knows of SSH.

The server's process has the `Hall`. A guest's app has a `HallClient`, and a `Link` joins the two.
"""
