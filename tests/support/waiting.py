import time


def eventually(check, seconds=40):
    """Returns the check's first true result."""
    deadline, pause = time.monotonic() + seconds, 0.04
    while not (result := check()):
        assert time.monotonic() < deadline, f"Still not true after {seconds} s"
        time.sleep(pause := min(pause * 1.5, 0.3))  # Asking often would slow what is waited for.
    return result
