from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

_DAYS = [MinValueValidator(1), MaxValueValidator(36_500)]


class Retention(models.Model):
    """How long content is kept. A migration makes the only row."""

    conversation_days = models.PositiveIntegerField(
        _("days to keep conversations"),
        null=True,
        blank=True,
        validators=_DAYS,
        help_text=_(
            "Counted from their last activity. Their calls, results and files go with them. "
            "Left empty, they are kept for ever."
        ),
    )
    audit_days = models.PositiveIntegerField(
        _("days to keep audit details"),
        null=True,
        blank=True,
        validators=_DAYS,
        help_text=_(
            "The audit trail always keeps who did what, and when. Left empty, the details are kept for ever too."
        ),
    )

    class Meta:
        verbose_name = _("retention")
        verbose_name_plural = _("retention")

    def __str__(self) -> str:
        return gettext("Retention")
