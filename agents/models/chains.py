"""Approval chains as administrators define them, and the requests that pass along them."""

from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.models.tasks import Task
from common.fields import OrderedJSONField
from permissions.models import Role, User

HOURS = [MinValueValidator(1), MaxValueValidator(24 * 366)]


class Chain(models.Model):
    name = models.CharField(
        _("name"),
        max_length=40,
        unique=True,
        validators=[RegexValidator(r"^[a-z][a-z0-9_]*\Z", _("Use small letters, digits and underscores."))],
        help_text=_("It makes the tool start_NAME. Give the label chains.NAME to those who may send such a request."),
    )
    title = models.CharField(_("title"), max_length=80)
    use_when = models.CharField(
        _("use when"), max_length=300, help_text=_("For the model, as in “someone needs goods bought in”.")
    )
    aliases = models.CharField(
        _("aliases"), max_length=300, blank=True, help_text=_("Other words for it, in any language, with commas.")
    )
    fields = models.TextField(
        _("fields"), help_text=_("What the requester fills in, in YAML, like a playbook's inputs.")
    )
    enabled = models.BooleanField(_("enabled"), default=True)
    version = models.PositiveIntegerField(_("version"), default=0, editable=False)

    class Meta:
        ordering = ["name"]
        verbose_name = _("approval chain")
        verbose_name_plural = _("approval chains")

    def __str__(self) -> str:
        return self.title

    @property
    def tool_name(self) -> str:
        return f"start_{self.name}"


class StepFields(models.Model):
    stage = models.PositiveSmallIntegerField(
        _("stage"), default=1, help_text=_("Steps of one stage are open at the same time.")
    )
    name = models.CharField(_("name"), max_length=60)
    role = models.ForeignKey(
        Role,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("role"),
        help_text=_("Left empty: the requester's manager."),
    )
    tool = models.CharField(
        _("tool"), max_length=64, blank=True, help_text=_("Run with the rights of whoever accepts the step.")
    )
    arguments = models.TextField(
        _("arguments"),
        blank=True,
        help_text=_("In YAML. They may use the fields, {{ request }}, {{ requester }} and ids like {{ stage_1 }}."),
    )
    remind_after = models.PositiveIntegerField(_("remind after (hours)"), default=72, validators=HOURS)
    escalate_after = models.PositiveIntegerField(_("escalate after (hours)"), default=120, validators=HOURS)
    expire_after = models.PositiveIntegerField(_("expire after (hours)"), default=336, validators=HOURS)

    class Meta:
        abstract = True
        ordering = ["stage", "pk"]


class ChainStep(StepFields):
    chain = models.ForeignKey(Chain, models.CASCADE, related_name="steps", verbose_name=_("chain"))
    above = models.FloatField(_("only if the amount is above"), null=True, blank=True)

    class Meta(StepFields.Meta):
        verbose_name = _("step")
        verbose_name_plural = _("steps")

    def __str__(self) -> str:
        limit = "" if self.above is None else f", above {self.above}"
        timers = f"{self.remind_after}, {self.escalate_after}, {self.expire_after} hours"
        return f"{self.stage}. {self.name}: {self.role or 'manager'}{limit}; {timers}. {self.tool} {self.arguments}"


class Request(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        DONE = "done"
        REJECTED = "rejected"
        FAILED = "failed"
        EXPIRED = "expired"
        WITHDRAWN = "withdrawn"
        REPLACED = "replaced"

    call = models.UUIDField(unique=True, help_text="The write that sent it.")
    requester = models.ForeignKey(User, models.CASCADE, related_name="requests")
    tool = models.CharField(max_length=64)
    title = models.CharField(max_length=80)
    details = OrderedJSONField()
    replaces = models.OneToOneField("self", models.SET_NULL, null=True, related_name="replaced_by")
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"RQ-{self.pk:06}"

    @property
    def url(self) -> str:
        return f"/requests/{self.pk}/"


class RequestStep(StepFields):
    """A copy of its chain's step, so that a later change to the chain leaves it as it was agreed."""

    class Status(models.TextChoices):
        UPCOMING = "upcoming"
        OPEN = "open"
        ACCEPTED = "accepted"  # Its tool has not ended yet.
        DONE = "done"
        REJECTED = "rejected"
        FAILED = "failed"
        EXPIRED = "expired"
        SKIPPED = "skipped"

    request = models.ForeignKey(Request, models.CASCADE, related_name="steps")
    manager = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    escalated_to = models.ManyToManyField(User, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.UPCOMING)
    opened_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True, help_text="Of its next reminder, escalation or expiry.")
    is_reminded = models.BooleanField(default=False)
    is_escalated = models.BooleanField(default=False)
    decided_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)
    comment = models.CharField(max_length=500, blank=True)
    task = models.ForeignKey(Task, models.SET_NULL, null=True, related_name="+", db_constraint=False)
    made = models.CharField(max_length=200, blank=True, help_text="The id of what its tool made or changed.")

    class Meta(StepFields.Meta):
        verbose_name = _("request step")
        verbose_name_plural = _("request steps")
        under_way = models.Q(status__in=["open", "accepted"])
        indexes = [models.Index(fields=["status", "due_at"], condition=under_way, name="steps_under_way")]
        del under_way

    def __str__(self) -> str:
        return self.name

    @property
    def approver(self) -> str:
        return self.manager.get_full_name() if self.manager else str(self.role)


class Deputy(models.Model):
    """Decides a person's steps while they are away."""

    person = models.OneToOneField(User, models.CASCADE, related_name="deputy")
    deputy = models.ForeignKey(User, models.CASCADE, related_name="+")
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.deputy} for {self.person}"
