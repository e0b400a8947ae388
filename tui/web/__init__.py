"""The app in a browser: the page, and the server that joins it to an app's process.

textual-serve gives the terminal emulator, the font, the packets to and from the app, and downloads.
Its own server admits anyone and its page loads a font from Google, so those two are ours.
"""
