"""The compiled search engines. Only the worker and the one-shot commands import this package."""

import os

# NumPy would start a thread for each core, which spins for a while and is never used.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
