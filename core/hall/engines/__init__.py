"""The engines that guests share, and when they are closed to a guest."""
