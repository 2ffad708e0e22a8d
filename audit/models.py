import json

from django.db import models
from django.utils.translation import gettext_lazy as _


class Event(models.Model):
    """One link of the chain. A trigger refuses every update and delete."""

    number = models.PositiveBigIntegerField(_("number"), primary_key=True)
    at = models.DateTimeField(_("at"), db_index=True)
    actor = models.CharField(_("actor"), max_length=150, db_index=True)
    action = models.CharField(_("action"), max_length=80, db_index=True)
    target = models.CharField(_("target"), max_length=200, db_index=True)
    payload_digest = models.CharField(max_length=64)
    seal = models.CharField(_("seal"), max_length=64, help_text=_("A keyed hash of this event and the seal before it."))

    class Meta:
        verbose_name = _("event")
        verbose_name_plural = _("events")
        ordering = ["-number"]

    def __str__(self) -> str:
        return f"#{self.number} {self.action}"


class Payload(models.Model):
    """An event's details. They sit beside the chain, so that `erase_details` leaves it whole."""

    event = models.OneToOneField(Event, models.PROTECT, primary_key=True)
    # Text and not jsonb, which would respell numbers and so change the digest.
    json = models.TextField()

    def __str__(self) -> str:
        return f"Details of event {self.pk}"

    @property
    def indented(self) -> str:
        return json.dumps(json.loads(self.json), indent=2, ensure_ascii=False)
