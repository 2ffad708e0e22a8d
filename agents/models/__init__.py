from agents.models.chains import Chain, ChainStep, Deputy, Request, RequestStep
from agents.models.playbooks import Playbook, PlaybookVersion
from agents.models.setup import ModelProfile, Preference, Route, Specialist
from agents.models.spending import Spending
from agents.models.tasks import Conversation, Exchange, Step, Task, TaskEvent
from agents.models.triggers import Alarm, Schedule, ScheduledRun, Webhook

__all__ = [
    "Alarm",
    "Chain",
    "ChainStep",
    "Conversation",
    "Deputy",
    "Exchange",
    "ModelProfile",
    "Playbook",
    "PlaybookVersion",
    "Preference",
    "Request",
    "RequestStep",
    "Route",
    "Schedule",
    "ScheduledRun",
    "Specialist",
    "Spending",
    "Step",
    "Task",
    "TaskEvent",
    "Webhook",
]
