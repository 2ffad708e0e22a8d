import time


def eventually(check, seconds=40):
    """Returns the check's first true result."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"Still not true after {seconds} s"
        time.sleep(0.05)
    return result
