"""For a process that serves on many threads, once it has loaded."""

import gc
import os
import sys
from contextlib import suppress


def tune_for_threads() -> None:
    gc.freeze()  # The collector would otherwise walk all of it again and again, and copy it into each fork.
    if sys.platform == "linux":
        # A thread that wakes must not interrupt the one that holds the interpreter's lock, only to wait for it.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
