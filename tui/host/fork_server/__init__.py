"""The process that loads the app once, and forks a child for each guest, so that they share it.

It is a new Python, and so has nothing of the server's, such as the host key. Nor does it read
anything about a guest, which a later child would inherit. It starts no thread, opens no database
and runs no event loop, since none of those survives a fork. It ends when its input does.

`multiprocessing` has a fork server too, but that one inherits the host's environment, listens on an
address, and leaves each child descriptors that all of them share.
"""
