from django.db import models
from django.utils import timezone

from permissions.models import User
from permissions.rights import Guarded


class StandingTool(models.Model):
    """A write that employees may approve in advance."""

    tool = models.CharField(max_length=64, unique=True)
    may_vary = models.CharField(
        "arguments that may vary",
        max_length=500,
        blank=True,
        help_text="Its content, such as text, separated by commas. All others, and the recipients, stay as approved.",
    )

    class Meta:
        ordering = ["tool"]
        verbose_name = "tool with standing approval"
        verbose_name_plural = "tools with standing approval"

    def __str__(self) -> str:
        return self.tool

    @property
    def varying(self) -> list[str]:
        return self.may_vary.replace(",", " ").split()


class StandingApprovals(Guarded["StandingApproval"]):
    def grants(self, user: User) -> models.Q:
        return models.Q(user=user)

    def in_force(self) -> "StandingApprovals":
        return self.filter(revoked_at=None, ends_at__gt=timezone.now())


class StandingApproval(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    routine = models.CharField(max_length=64, db_index=True)
    title = models.CharField("playbook", max_length=200)
    tool = models.CharField(max_length=64)
    target = models.CharField(max_length=64, help_text="A digest of the tool's version and of all that is fixed.")
    fixed = models.JSONField(help_text="The fixed arguments and the recipients, as the card showed them.")
    times_a_day = models.PositiveIntegerField()
    max_amount = models.FloatField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    ends_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True)

    objects = StandingApprovals.as_manager()

    def __str__(self) -> str:
        return f"{self.tool} for {self.user}"
