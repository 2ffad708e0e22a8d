from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.models import Task
from knowledge.models import Collection


class GoldenQuestion(models.Model):
    """A question with its right passage. The passage is named by words in it, which outlast re-indexing."""

    question = models.CharField(max_length=500)
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+", help_text="Its owner is who asks.")
    filename = models.CharField(max_length=500)
    phrase = models.CharField(max_length=500, help_text="Words that the right passage holds, exactly as written.")
    labelled_by = models.CharField(max_length=150, editable=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.question


def _days(name: str, help_text: str) -> "models.PositiveIntegerField[int | None, int | None]":
    limits = [MinValueValidator(1), MaxValueValidator(36_500)]
    help_text = f"{help_text} Left empty, they are kept for ever."
    return models.PositiveIntegerField(name, null=True, blank=True, validators=limits, help_text=help_text)


class Retention(models.Model):
    """How long content is kept. A migration makes the only row."""

    conversation_days = _days(
        "days to keep conversations", "Counted from their last activity. Their calls, results and files go with them."
    )
    audit_days = _days("days to keep audit details", "Who did what, and when, stays in the chain.")

    class Meta:
        verbose_name_plural = "retention"

    def __str__(self) -> str:
        return "Retention"


class Feedback(models.Model):
    """An employee's verdict on one of their own tasks."""

    class Rating(models.TextChoices):
        GOOD = "good"
        BAD = "bad"

    class Reason(models.TextChoices):
        WRONG = "wrong", _("The answer is wrong")
        INCOMPLETE = "incomplete", _("Something is missing")
        MISUNDERSTOOD = "misunderstood", _("It misunderstood me")
        WRONG_ACTION = "wrong-action", _("It proposed the wrong action")
        SLOW = "slow", _("It was too slow")
        OTHER = "other", _("Something else")

    task = models.OneToOneField(Task, models.CASCADE, primary_key=True, related_name="feedback")
    rating = models.CharField(max_length=4, choices=Rating, blank=True)
    reason = models.CharField(max_length=20, choices=Reason, blank=True)
    comment = models.CharField(max_length=2000, blank=True)
    correction = models.CharField(max_length=5000, blank=True, help_text="What the result should have been.")
    given_at = models.DateTimeField(auto_now=True, db_index=True)

    class Meta:
        verbose_name_plural = "feedback"

    def __str__(self) -> str:
        return f"Feedback on {self.task_id}"
