"""Who belongs to a hall: invitations, members' keys and bans.

All of it is in one SQLite file, so the host's commands work beside a running server.
"""
