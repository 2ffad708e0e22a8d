from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from agents.models import Task


class Feedback(models.Model):
    """An employee's verdict on one of their own tasks."""

    class Rating(models.TextChoices):
        GOOD = "good", _("Good")
        BAD = "bad", _("Bad")

    class Reason(models.TextChoices):
        WRONG = "wrong", _("The answer is wrong")
        INCOMPLETE = "incomplete", _("Something is missing")
        MISUNDERSTOOD = "misunderstood", _("It misunderstood me")
        WRONG_ACTION = "wrong-action", _("It proposed the wrong action")
        SLOW = "slow", _("It was too slow")
        OTHER = "other", _("Something else")

    task = models.OneToOneField(Task, models.CASCADE, primary_key=True, related_name="feedback")
    rating = models.CharField(_("rating"), max_length=4, choices=Rating, blank=True)
    reason = models.CharField(_("reason"), max_length=20, choices=Reason, blank=True)
    comment = models.CharField(_("comment"), max_length=2000, blank=True)
    correction = models.CharField(
        _("correction"), max_length=5000, blank=True, help_text=_("What the result should have been.")
    )
    given_at = models.DateTimeField(_("given at"), auto_now=True, db_index=True)

    class Meta:
        verbose_name = _("feedback")
        verbose_name_plural = _("feedback")

    def __str__(self) -> str:
        return gettext("Feedback on %s") % self.task_id
