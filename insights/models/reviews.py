"""Reviews and gaps. Each is deleted with its conversation."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.models import Task
from insights.models.figures import Fact
from permissions.models import Department, User


class Review(models.Model):
    class Cause(models.TextChoices):
        NONE = "none", _("Nothing was wrong")
        NO_DOCUMENT = "no-document", _("A document is missing or outdated")
        NOT_FOUND = "not-found", _("Search missed the right passage")
        NO_TOOL = "no-tool", _("No tool does this")
        WRONG_TOOL = "wrong-tool", _("The wrong tool was chosen")
        BAD_ARGUMENTS = "bad-arguments", _("The arguments were wrong")
        NO_RIGHT = "no-right", _("The employee lacks a right")
        SYSTEM = "system", _("A connected system failed")
        MODEL = "model", _("The model reasoned or wrote badly")
        UNCLEAR = "unclear", _("The request was unclear")

    task = models.OneToOneField(Task, models.CASCADE, related_name="+")
    fact = models.OneToOneField(Fact, models.CASCADE, related_name="+")
    monday = models.DateField(db_index=True)
    cause = models.CharField(max_length=20, choices=Cause, blank=True)
    note = models.CharField(max_length=1000, blank=True)
    reviewed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Review {self.pk}"


class GapTopic(models.Model):
    """Requests that mean much the same."""

    kind = models.CharField(max_length=20)
    embedder = models.CharField(max_length=500)
    vector = models.BinaryField(help_text="The sum of its requests' unit vectors.")
    last_asked_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Topic {self.pk}"


class Gap(models.Model):
    class Kind(models.TextChoices):
        UNANSWERED = "unanswered", _("Unanswered questions")
        UNSUPPORTED = "unsupported", _("Unsupported requests")

    task = models.OneToOneField(Task, models.CASCADE, primary_key=True, related_name="+")
    kind = models.CharField(max_length=20, choices=Kind)
    text = models.CharField(max_length=300, help_text="Masked.")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    department = models.ForeignKey(Department, models.SET_NULL, null=True, related_name="+")
    asked_at = models.DateTimeField(db_index=True)
    topic = models.ForeignKey(GapTopic, models.SET_NULL, null=True, related_name="gaps")
    is_handled = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Gap in {self.pk}"
