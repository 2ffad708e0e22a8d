"""The child process that `isolation.isolated` starts."""

import os
import pickle
import resource
import signal
import sys
import traceback


def main(seconds: int, memory: int) -> None:
    # Left unhandled, the alarm ends the process, even if it is stuck in C or its parent is gone.
    signal.alarm(seconds)
    if sys.platform == "linux":  # macOS does not enforce it.
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    with os.fdopen(os.dup(1), "wb") as answer:
        os.dup2(2, 1)  # What a library prints must not mix with the answer.
        function, arguments = pickle.load(sys.stdin.buffer)
        try:
            outcome = function(*arguments)
        except Exception as error:
            error.add_note(traceback.format_exc())
            outcome = error
        pickle.dump(outcome, answer)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
