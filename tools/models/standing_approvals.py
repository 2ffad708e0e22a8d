from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from permissions.models import User
from permissions.rights import Guarded


class StandingTool(models.Model):
    """A write that employees may approve in advance."""

    tool = models.CharField(_("tool"), max_length=64, unique=True)
    may_vary = models.CharField(
        _("arguments that may vary"),
        max_length=500,
        blank=True,
        help_text=_(
            "The arguments that hold the content, such as text, separated by commas. All other arguments, and "
            "the recipients, stay as approved."
        ),
    )

    class Meta:
        ordering = ["tool"]
        verbose_name = _("tool with standing approval")
        verbose_name_plural = _("tools with standing approval")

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
    user = models.ForeignKey(User, models.CASCADE, related_name="+", verbose_name=_("user"))
    routine = models.CharField(max_length=64, db_index=True)
    title = models.CharField("playbook", max_length=200)
    tool = models.CharField(_("tool"), max_length=64)
    target = models.CharField(max_length=64, help_text="A digest of the tool's version and of all that is fixed.")
    fixed = models.JSONField(help_text="The fixed arguments and the recipients, as the card showed them.")
    times_a_day = models.PositiveIntegerField(_("times a day"))
    max_amount = models.FloatField(_("max amount"), null=True)
    created_at = models.DateTimeField(_("created at"), auto_now_add=True)
    ends_at = models.DateTimeField(_("ends at"))
    revoked_at = models.DateTimeField(_("revoked at"), null=True)

    objects = StandingApprovals.as_manager()

    class Meta:
        verbose_name = _("standing approval")
        verbose_name_plural = _("standing approvals")

    def __str__(self) -> str:
        return gettext("%(tool)s for %(user)s") % {"tool": self.tool, "user": self.user}
