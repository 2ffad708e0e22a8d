"""Counts, kept up in the background. They hold no content, and outlast the conversations that they come from."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.models import Task
from permissions.models import Department, User


class Counts(models.Model):
    """The counts of one task, where most are 0 or 1, or their sums over several tasks."""

    started = models.PositiveIntegerField(default=0)
    ended = models.PositiveIntegerField(default=0)
    completed = models.PositiveIntegerField(default=0)
    results = models.PositiveIntegerField(default=0)
    corrected = models.PositiveIntegerField(default=0)
    calls = models.PositiveIntegerField(default=0)
    clean_calls = models.PositiveIntegerField(default=0)
    working_seconds = models.FloatField(default=0)
    waiting_seconds = models.FloatField(default=0)

    class Meta:
        abstract = True


COUNTED = [field.name for field in Counts._meta.fields]


class PersonWeek(Counts):
    user = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    monday = models.DateField()
    department = models.ForeignKey(Department, models.SET_NULL, null=True, related_name="+")
    is_member = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["monday", "user"], name="one_week_each")]

    def __str__(self) -> str:
        return f"Week of {self.monday}"


class Fact(Counts):
    """A task that a person started, with its subtasks."""

    task = models.OneToOneField(Task, models.DO_NOTHING, primary_key=True, related_name="+", db_constraint=False)
    week = models.ForeignKey(PersonWeek, models.CASCADE, related_name="facts")
    started_at = models.DateTimeField(db_index=True)
    why_not = models.CharField(max_length=20, blank=True, help_text="Why it does not count as completed.")

    def __str__(self) -> str:
        return f"Figures of {self.pk}"


class ToolHour(models.Model):
    class Outcome(models.TextChoices):
        OK = "ok", _("Worked")
        ARGUMENT = "argument", _("Bad arguments")
        PERMISSION = "permission", _("Not permitted")
        NOT_FOUND = "not_found", _("Not found")
        TIMEOUT = "timeout", _("Time-out")
        UPSTREAM = "upstream", _("Fault in the system")
        CHANGED_FORMAT = "changed_format", _("Changed format")
        OTHER = "other", _("Other failure")
        NOT_RUN = "not_run", _("Rejected, previewed or stopped")

    hour = models.DateTimeField()
    tool = models.CharField(max_length=64)
    version = models.PositiveIntegerField()
    outcome = models.CharField(max_length=20, choices=Outcome)
    calls = models.PositiveIntegerField()
    milliseconds = models.PositiveBigIntegerField()
    result_bytes = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["hour", "tool", "version", "outcome"], name="one_tool_hour")]

    def __str__(self) -> str:
        return f"{self.tool} at {self.hour}"


class ToolSymptom(models.Model):
    class Kind(models.TextChoices):
        WRONGLY_CHOSEN = "wrongly_chosen", _("Wrongly chosen")
        BAD_ARGUMENTS = "bad_arguments", _("Bad arguments")
        REPEATED = "repeated", _("Repeated calls")
        OVERSIZED = "oversized", _("Oversized results")
        REJECTED = "rejected", _("Rejected writes")

    hour = models.DateTimeField()
    tool = models.CharField(max_length=64)
    version = models.PositiveIntegerField()
    kind = models.CharField(max_length=20, choices=Kind)
    detail = models.CharField(max_length=80, blank=True, help_text="An argument, or the tool that was used instead.")
    calls = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["hour", "tool", "version", "kind", "detail"], name="one_tool_symptom")
        ]

    def __str__(self) -> str:
        return f"{self.tool}: {self.kind}"
