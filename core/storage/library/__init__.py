"""Every finished or imported game, with its index and its review."""
