from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models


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
