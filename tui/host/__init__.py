"""The server of a hall, its fork server, and what runs in a guest's process."""
