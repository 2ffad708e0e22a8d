from agents.models import Task
from common.translation.messages import Message, MessageError

RESULT_IS_GONE = Message("An earlier result was undone, or your rights have changed since it was read.")


class StepFailed(MessageError):
    """A task that cannot go on, or a playbook or watcher that is not valid. The text is for the employee."""


def require_done(subtask: Task) -> None:
    if subtask.state != Task.State.DONE:
        raise StepFailed(subtask.notice or Message("You stopped this."))
