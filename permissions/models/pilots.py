from django.contrib.postgres.fields import ArrayField
from django.core.validators import MinValueValidator
from django.db import models
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from permissions.models.people import Department, User


class Pilot(models.Model):
    """Lets a department use WorkMate. It only narrows what roles and sharing give."""

    class Stage(models.TextChoices):
        SHADOW = "shadow", _("Shadow")
        PILOT = "pilot", _("Pilot")
        LIVE = "live", _("Live")
        PAUSED = "paused", _("Paused")

    department = models.ForeignKey(
        Department,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("department"),
        help_text=_("Includes the departments below it. Left empty, the pilot covers the whole company."),
    )
    stage = models.CharField(
        _("stage"),
        max_length=10,
        choices=Stage,
        default=Stage.SHADOW,
        help_text=_(
            "Shadow: members' writes are only previewed. Pilot: members work for real. "
            "Live: so does the whole department. Paused: nobody in it can work."
        ),
    )
    resumes_as = models.CharField(max_length=10, choices=Stage, blank=True, editable=False)
    members = models.ManyToManyField(
        User,
        blank=True,
        related_name="+",
        verbose_name=pgettext_lazy("admin", "members"),
        help_text=_("Left empty, the whole department."),
    )
    # Keeps the pilot closed to others when its last member is erased.
    keeps_to_members = models.BooleanField(default=False, editable=False)
    tool_groups = ArrayField(models.CharField(max_length=60), default=list, blank=True)
    collections = ArrayField(models.UUIDField(), default=list, blank=True)
    monthly_cost = models.DecimalField(
        _("money a month"),
        max_digits=12,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(0)],
        help_text=_("At the prices of the model profiles. Left empty, there is no limit."),
    )
    monthly_tokens = models.PositiveBigIntegerField(
        _("tokens a month"),
        null=True,
        blank=True,
        help_text=_("Input and output tokens together. Left empty, there is no limit."),
    )
    last_warning = models.CharField(max_length=100, blank=True, editable=False)

    class Meta:
        verbose_name = _("pilot")
        verbose_name_plural = _("pilots")
        ordering = ["department__name"]
        constraints = [
            models.UniqueConstraint(
                fields=["department"],
                name="one_pilot_each",
                nulls_distinct=False,
                violation_error_message=_("That department already has a pilot."),
            )
        ]

    def __str__(self) -> str:
        return self.department.name if self.department else gettext("Whole company")
