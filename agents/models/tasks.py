import uuid
from datetime import datetime
from typing import Any

from django.db import models
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from agents.models.commands import CommandField, PlaybookCommand, RequestedCallsField, ToolCommand, WatcherCommand
from common.translation.fields import MessageField
from permissions.grants import GrantsField
from permissions.models import Department, User
from permissions.rights import Guarded


class Conversations(Guarded["Conversation"]):
    def grants(self, user: User) -> models.Q:
        return models.Q(user=user, deleted_at=None)


class Conversation(models.Model):
    id = models.UUIDField(_("id"), primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(User, models.PROTECT, related_name="conversations", verbose_name=_("user"))
    title = models.CharField(max_length=80)
    created_at = models.DateTimeField(_("created at"), auto_now_add=True)
    active_at = models.DateTimeField(_("active at"), auto_now=True)
    is_pinned = models.BooleanField(default=False)
    deleted_at = models.DateTimeField(null=True)
    summary = models.TextField(blank=True, help_text="Stands for the tasks up to `summarised_until`.")
    summarised_until = models.DateTimeField(null=True)
    summary_grants = GrantsField(help_text="The rights that those tasks were done with.")

    objects = Conversations.as_manager()

    class Meta:
        verbose_name = _("conversation")
        verbose_name_plural = _("conversations")
        indexes = [models.Index(fields=["user", "-active_at"]), models.Index(fields=["active_at"])]

    def __str__(self) -> str:
        return str(self.pk)  # Not the title, which is the employee's own text and would show in admin.


class Tasks(Guarded["Task"]):
    def grants(self, user: User) -> models.Q:
        own = Conversation.objects.filter(Conversation.objects.all().grants(user))
        return models.Q(user=user, conversation__in=own)


def new_conversation_id(task: uuid.UUID) -> uuid.UUID:
    """It follows from the first task's id, so that a page can open its socket before it sends that message."""
    return uuid.uuid5(task, "conversation")


class Task(models.Model):
    """One message, and the work on it. Only `agents.runtime.states.move` changes its state."""

    class State(models.TextChoices):
        QUEUED = "queued", _("Queued")
        RUNNING = "running", _("Running")
        WAITING = "awaiting-confirmation", _("Awaiting confirmation")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    class Reason(models.TextChoices):
        CARD = "card", _("Card")
        QUESTION = "question", pgettext_lazy("admin", "Question")
        SUBTASKS = "subtasks", _("Subtasks")
        LIMIT = "limit", _("Limit")
        UNKNOWN_OUTCOME = "unknown-outcome", _("Unknown Outcome")
        CANCELLED = "cancelled", _("Cancelled")
        EXPIRED = "expired", _("Expired")
        MODEL_ERROR = "model-error", _("Model Error")
        STEP_FAILED = "step-failed", _("Step Failed")
        INTERNAL_ERROR = "internal-error", _("Internal Error")
        NO_PILOT = "no-pilot", _("No Pilot")  # The person is in none, or theirs is paused.

    class Origin(models.TextChoices):
        PERSON = "person"
        SCHEDULE = "schedule"
        WEBHOOK = "webhook"
        COLLEAGUE = "colleague"  # A reminder, or a step of their request.
        MCP = "mcp"
        SUBTASK = "subtask"
        TRIAL = "trial"  # An evaluation, or the playground.

    id = models.UUIDField(_("id"), primary_key=True, default=uuid.uuid4, editable=False)
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="tasks", verbose_name=_("conversation"))
    user = models.ForeignKey(User, models.PROTECT, related_name="+", verbose_name=_("user"))
    department = models.ForeignKey(
        Department, models.SET_NULL, null=True, related_name="+", help_text="Its person's, when it began."
    )
    message = models.TextField()
    command = CommandField(null=True)
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.PERSON)
    # With a constraint, committing a subtask would lock its parent, out of the one order.
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="subtasks", db_constraint=False)
    specialist = models.CharField(max_length=40, blank=True)
    personal_values = models.JSONField(default=list, help_text="In its message, and known only from elsewhere.")
    is_dry = models.BooleanField(default=False, help_text="Its cards are only shown.")
    scenario = models.CharField(max_length=60, blank=True, help_text="The group of tools that it keeps to.")
    language = models.CharField(max_length=10, default="en", help_text="Of what WorkMate itself writes in the answer.")
    is_replaced = models.BooleanField(default=False, help_text="It, or one before it, was retried or reworded.")
    is_unread = models.BooleanField(default=False, help_text="It came from the page, which has not shown its end.")
    state = models.CharField(_("state"), max_length=21, choices=State, default=State.QUEUED)
    reason = models.CharField(_("reason"), max_length=20, choices=Reason, blank=True)
    notice = MessageField(blank=True, help_text="Why it waits or failed, in WorkMate's own words.")
    answer = models.TextField(blank=True)
    offers = models.JSONField(default=list, help_text="Tools that direct mode offers as forms.")
    model_failure = MessageField(blank=True, help_text="Why it fell back on direct mode.")
    limits_from_step = models.PositiveIntegerField(default=0, help_text="Limits count from this step on.")
    lease = models.UUIDField(null=True)
    lost_leases = models.PositiveSmallIntegerField(default=0, help_text="Leases lost since the last stored step.")
    due_at = models.DateTimeField(null=True, help_text="When the sweeper steps in, unless the task has moved on.")
    last_event = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(_("created at"), auto_now_add=True, db_index=True)
    waiting_since = models.DateTimeField(null=True)
    waited_seconds = models.FloatField(default=0, db_default=0, help_text="For people, and not for subtasks.")
    finished_at = models.DateTimeField(_("finished at"), null=True)
    is_counted = models.BooleanField(default=False, db_default=False, help_text="The figures have all its events.")
    are_calls_counted = models.BooleanField(default=False, db_default=False)

    objects = Tasks.as_manager()

    class Meta:
        verbose_name = _("task")
        verbose_name_plural = pgettext_lazy("admin", "tasks")
        indexes = [
            models.Index(fields=["due_at"], condition=models.Q(due_at__isnull=False), name="unfinished_tasks"),
            models.Index(fields=["conversation", "created_at"]),
            models.Index(fields=["user", "state"]),
            models.Index(fields=["user"], condition=models.Q(is_unread=True), name="unread_tasks"),
            models.Index(fields=["created_at"], condition=models.Q(is_counted=False), name="uncounted_tasks"),
            models.Index(fields=["reason", "created_at"], condition=~models.Q(state="done"), name="tasks_not_done"),
        ]

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def root(self) -> "Task":
        """The task above it that is no subtask, or itself."""
        return self.parent.root if self.parent else self

    @property
    def is_working(self) -> bool:
        return self.state in (self.State.QUEUED, self.State.RUNNING)

    @property
    def waits_only_for_subtasks(self) -> bool:
        """True only if none of those subtasks waits for a person."""
        if self.reason != self.Reason.SUBTASKS:
            return False
        below = Task.objects.filter(models.Q(parent=self) | models.Q(parent__parent=self), state=self.State.WAITING)
        return not below.exclude(reason=self.Reason.SUBTASKS).exists()

    @property
    def is_own_words(self) -> bool:
        """Whether the person wrote the message. A schedule's counts, because they approved it on a card."""
        return self.origin in (self.Origin.PERSON, self.Origin.SCHEDULE, self.Origin.TRIAL)

    @property
    def own_words(self) -> list[Any]:
        """What the person typed. That is not a playbook's name or defaults, which may be a colleague's."""
        if not self.is_own_words:
            return []
        match self.command:
            case PlaybookCommand(given=given):
                return [given]
            case ToolCommand(arguments=arguments):
                return [self.message, arguments]
        return [self.message]

    @property
    def is_one_call(self) -> bool:
        return isinstance(self.command, ToolCommand)

    @property
    def runs_a_playbook(self) -> bool:
        return isinstance(self.command, PlaybookCommand)

    @property
    def can_be_retried(self) -> bool:
        is_undo = isinstance(self.command, ToolCommand) and self.command.undoes
        return self.is_own_words and not is_undo and not isinstance(self.command, WatcherCommand)

    @property
    def can_become_a_playbook(self) -> bool:
        return (self.state, self.origin) == (self.State.DONE, self.Origin.PERSON) and not self.runs_a_playbook

    @property
    def planned_at(self) -> datetime:
        """A late run still works on the day that it was due."""
        return self.scheduled.due_at if self.origin == self.Origin.SCHEDULE else self.created_at


class Step(models.Model):
    """One turn of the model, or of a runner.

    It is stored before its calls are proposed, so any worker can go on from it.
    """

    task = models.ForeignKey(Task, models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField(_("number"))
    text = models.TextField(blank=True)
    requests = RequestedCallsField(default=list)
    carry = models.JSONField(default=dict)
    model = models.CharField(
        _("model"), max_length=60, blank=True, help_text=_("The model profile that was used for this step.")
    )
    tools = models.JSONField(default=list, help_text="Those that the model was shown, best match first.")
    grants = GrantsField(help_text="The rights behind all that the model had been sent.")
    retry_prompt = models.TextField(blank=True, help_text="Why its text was sent back instead of shown.")
    playbook_position = models.PositiveSmallIntegerField(null=True)  # Which of its playbook's steps this is.
    form_values = models.JSONField(null=True)  # What the form that it offers is filled in with.
    reply = models.TextField(null=True, help_text="To its question. Empty if the employee moved on.")  # noqa: DJ001
    input_tokens = models.PositiveIntegerField(_("input tokens"), default=0)
    output_tokens = models.PositiveIntegerField(_("output tokens"), default=0)
    seconds = models.FloatField(_("seconds"), default=0)

    class Meta:
        verbose_name = _("step")
        verbose_name_plural = _("steps")
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["task", "number"], name="one_step_per_number")]

    def __str__(self) -> str:
        return f"Step {self.number}"

    @property
    def is_final(self) -> bool:
        return not (self.requests or self.retry_prompt)

    @property
    def shown_text(self) -> str:
        return "" if self.retry_prompt else self.text


class Exchange(models.Model):
    """One request to a model, whatever came of it."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="exchanges")
    step = models.PositiveIntegerField(null=True, help_text="None for a summary of the conversation.")
    model = models.CharField(max_length=60)
    packed = models.BinaryField(null=True, help_text="Compressed JSON of what was sent and said, masked.")
    error = MessageField(_("error"), blank=True)
    input_tokens = models.PositiveIntegerField(_("input tokens"), default=0)
    output_tokens = models.PositiveIntegerField(default=0)
    cost = models.DecimalField(max_digits=16, decimal_places=8, default=0)
    seconds = models.FloatField()
    created_at = models.DateTimeField(_("created at"), auto_now_add=True)

    class Meta:
        verbose_name = _("exchange")
        verbose_name_plural = _("exchanges")
        ordering = ["pk"]
        indexes = [models.Index(fields=["created_at"], condition=models.Q(packed__isnull=False), name="kept_traces")]

    def __str__(self) -> str:
        return gettext("Request %s") % self.pk


class TaskEvent(models.Model):
    task = models.ForeignKey(Task, models.CASCADE, related_name="events", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10)
    data = models.JSONField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["task", "number"], name="one_event_per_number")]

    def __str__(self) -> str:
        return f"{self.number} {self.kind}"
