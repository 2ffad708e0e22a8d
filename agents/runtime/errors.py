from agents.models import Task
from common.translation.messages import Message

RESULT_IS_GONE = Message("An earlier result was undone, or your rights have changed since it was read.")


class Stopped(Exception):
    """A playbook or watcher cannot go on. Its text is for the employee."""


def require_done(subtask: Task) -> None:
    if subtask.state != Task.State.DONE:
        raise Stopped(subtask.notice or Message("You stopped this."))
