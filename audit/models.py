import json

from django.db import models


class Event(models.Model):
    """One link of the chain. A trigger refuses every update and delete."""

    number = models.PositiveBigIntegerField(primary_key=True)
    at = models.DateTimeField(db_index=True)
    actor = models.CharField(max_length=150, db_index=True)
    action = models.CharField(max_length=80, db_index=True)
    target = models.CharField(max_length=200, db_index=True)
    payload_digest = models.CharField(max_length=64)
    seal = models.CharField(max_length=64, help_text="A keyed hash of this event and the seal before it.")

    class Meta:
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
