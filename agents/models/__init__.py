from agents.models.setup import ModelProfile, Preference, Route
from agents.models.tasks import Conversation, Exchange, Step, Task, TaskEvent

__all__ = ["Conversation", "Exchange", "ModelProfile", "Preference", "Route", "Step", "Task", "TaskEvent"]
