"""What starts work while its owner is away."""

import uuid

from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.models.playbooks import Playbook
from agents.models.tasks import Task
from common.translation.fields import MessageField
from permissions.models import User
from permissions.network.credentials import HoldsToken
from permissions.rights import Guarded


class Schedules(Guarded["Schedule"]):
    def grants(self, user: User) -> models.Q:
        return models.Q(owner=user)


class Schedule(models.Model):
    class Kind(models.TextChoices):
        PLAYBOOK = "playbook", _("Playbook")
        REQUEST = "request", _("Request")
        WATCHER = "watcher", _("Watcher")

    id = models.UUIDField(_("id"), primary_key=True, help_text=_("The same as the id of the call that created it."))
    owner = models.ForeignKey(User, models.CASCADE, related_name="schedules", verbose_name=_("owner"))
    name = models.CharField(max_length=80)
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    playbook = models.ForeignKey(Playbook, models.SET_NULL, null=True, related_name="schedules")
    work = models.JSONField(help_text="The playbook's version and inputs, the request, or what is watched.")
    recurrence = models.JSONField()
    next_at = models.DateTimeField(
        _("next at"), null=True, db_index=True, help_text=_("Empty while the schedule is paused.")
    )
    pause_reason = MessageField(blank=True)
    failures = models.PositiveSmallIntegerField(
        _("failures"), default=0, help_text=_("How many runs in a row have failed.")
    )
    created_at = models.DateTimeField(_("created at"), auto_now_add=True)

    objects = Schedules.as_manager()

    class Meta:
        verbose_name = _("schedule")
        verbose_name_plural = _("schedules")

    def __str__(self) -> str:
        return str(self.pk)


class ScheduledRun(models.Model):
    schedule = models.ForeignKey(Schedule, models.SET_NULL, null=True, related_name="runs", db_index=False)
    task = models.OneToOneField(Task, models.CASCADE, primary_key=True, related_name="scheduled")
    due_at = models.DateTimeField()
    is_counted = models.BooleanField(default=False, help_text="Its outcome is in the schedule's failures.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["schedule", "due_at"], name="one_run_per_time")]
        indexes = [models.Index(fields=["due_at"], condition=models.Q(is_counted=False), name="uncounted_runs")]

    def __str__(self) -> str:
        return str(self.due_at)


class Alarm(models.Model):
    """A row that a watcher has reminded someone of, and that still meets its conditions."""

    schedule = models.ForeignKey(Schedule, models.CASCADE, related_name="alarms", db_index=False)
    digest = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["schedule", "digest"], name="one_alarm")]

    def __str__(self) -> str:
        return self.digest


class Webhook(HoldsToken):
    """Its token is the signing secret."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
    playbook = models.ForeignKey(Playbook, models.CASCADE, related_name="webhooks")
    version = models.PositiveIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.pk)
