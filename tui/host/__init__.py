"""The SSH server, the fork server, and what runs in a guest's process: `guest` and `guest_app`."""
