"""The SSH server. Only `guest` and `guest_app` run in a guest's process; the rest is the host's."""
