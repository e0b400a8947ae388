"""A limit on how fast something may be done."""

import time


class RateLimit:
    """A token bucket, which starts full and holds up to `burst` tokens."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._rate, self._capacity = per_second, burst
        self._tokens, self._counted_at = burst, time.monotonic()

    def spend(self, count: int = 1) -> bool:
        """Take so many tokens if they are there, and return whether they were."""
        now = time.monotonic()
        refilled = min(self._tokens + self._rate * (now - self._counted_at), self._capacity)
        is_allowed = refilled >= count
        self._tokens, self._counted_at = refilled - count if is_allowed else refilled, now
        return is_allowed
