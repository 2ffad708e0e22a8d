"""The ledger, and the cards that belong to it."""

import uuid
from typing import Any

from django.db import models
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from common.fields import OrderedJSONField
from common.translation.fields import MessageField, MessageJSONField
from permissions.grants import GrantsField
from permissions.models import Role, User


class Call(models.Model):
    """One row of the ledger: a tool call that was proposed, whatever came of it."""

    class Status(models.TextChoices):
        AWAITING = "awaiting", _("Awaiting")
        APPROVED = "approved", _("Approved")
        EXECUTING = "executing", _("Executing")
        SUCCEEDED = "succeeded", _("Succeeded")
        PARTLY_DONE = "partly-done", _("Partly done")
        FAILED = "failed", _("Failed")
        UNKNOWN = "unknown", _("Unknown")
        REJECTED = "rejected", _("Rejected")
        EXPIRED = "expired", _("Expired")
        UNDONE = "undone", _("Undone")

    WENT_THROUGH = (Status.SUCCEEDED, Status.PARTLY_DONE)  # In whole or in part, so it has a result.
    BEGUN = (*WENT_THROUGH, Status.EXECUTING, Status.UNKNOWN)  # A write has, or may have, changed something.

    id = models.UUIDField(_("id"), primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(User, models.PROTECT, related_name="+", verbose_name=_("user"))
    run = models.UUIDField(_("run"), help_text=_("The task that proposed it."))
    conversation = models.UUIDField(null=True, help_text="Whose attachments it may open.")
    asked_by = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", help_text="Whose request it serves."
    )
    step = models.PositiveIntegerField()
    position = models.PositiveIntegerField()
    tool = models.CharField(_("tool"), max_length=64)
    version = models.PositiveIntegerField(_("version"), default=0)
    effect = models.CharField(_("effect"), max_length=5, blank=True)
    arguments = OrderedJSONField(default=dict)
    status = models.CharField(_("status"), max_length=11, choices=Status)
    result = MessageJSONField(null=True)
    reason = models.TextField(blank=True, help_text="A system's own words, which no model gets.")
    personal_values = models.JSONField(default=list, help_text="What must be masked before a model sees the result.")
    grants = GrantsField(help_text="The rights that the result was filtered with.")
    is_private = models.BooleanField(default=False, help_text="The model has read company data from it.")
    is_outside = models.BooleanField(default=False, help_text="Someone outside may have written its result.")
    is_shaped = models.BooleanField(default=False, help_text="The model could make its result say anything.")
    edited_from = OrderedJSONField(null=True, help_text="The arguments as proposed, if the person changed them.")
    first_draft = models.CharField(
        max_length=12, blank=True, help_text="For a draft edited on a card, the original's reference."
    )
    undo = OrderedJSONField(null=True, help_text="The call that would take it back.")
    undoes = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(_("created at"), auto_now_add=True, db_index=True)
    duration_ms = models.PositiveIntegerField(_("duration ms"), default=0)

    class Meta:
        verbose_name = _("call")
        verbose_name_plural = pgettext_lazy("admin", "calls")
        ordering = ["step", "position"]
        # Proposing the same call again, after a crash, finds this row instead of making a second.
        constraints = [models.UniqueConstraint(fields=["run", "step", "position"], name="one_call_per_proposal")]
        indexes = [
            models.Index(fields=["run"], condition=models.Q(status="executing"), name="calls_in_flight"),
            models.Index(fields=["status", "created_at"], condition=~models.Q(status="succeeded"), name="other_calls"),
            models.Index(fields=["effect", "created_at"], condition=~models.Q(effect="read"), name="drafts_and_writes"),
            models.Index(fields=["tool", "created_at"]),
            models.Index(fields=["conversation"], name="calls_of_a_conversation"),
            models.Index(fields=["user", "tool"], condition=~models.Q(effect="read"), name="own_drafts_and_writes"),
        ]

    def __str__(self) -> str:
        return gettext("%(tool)s for %(user)s") % {"tool": self.tool, "user": self.user}

    @property
    def reference(self) -> str:
        return f"r-{self.pk.hex[:10]}"

    @property
    def can_be_undone(self) -> bool:
        return self.status in self.WENT_THROUGH and bool(self.undo)

    @property
    def envelope(self) -> dict[str, Any]:
        """The result, or nothing while there is none."""
        return dict(self.result or {})

    @property
    def error(self) -> dict[str, str]:
        return dict(self.envelope.get("error", {}))

    @property
    def not_done(self) -> list[str]:
        """What a partly done write left undone, in sentences."""
        return list(self.envelope.get("not_done", ()))


class Confirmation(models.Model):
    """A card. Approving it approves exactly what `digest` was made from."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Pending")
        APPROVED = "approved", _("Approved")
        REJECTED = "rejected", _("Rejected")
        EXPIRED = "expired", _("Expired")
        REPLACED = "replaced", _("Replaced")
        PREVIEWED = "previewed", _("Previewed")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    call = models.ForeignKey(Call, models.CASCADE, related_name="confirmations", verbose_name=_("call"))
    digest = models.CharField(_("digest"), max_length=64)
    preview = MessageJSONField()
    from_outside = models.JSONField(default=list, help_text="Its values that only outside content gave.")
    approver_role = models.ForeignKey(
        Role, models.PROTECT, null=True, related_name="+", help_text="Who decides it, if not the requester."
    )
    reach = models.JSONField(null=True, help_text="What a standing approval of it would fix.")
    standing_approval = models.ForeignKey("StandingApproval", models.SET_NULL, null=True, related_name="uses")
    why_asked = MessageField(blank=True, help_text="Why a standing approval did not cover it.")
    warnings = MessageJSONField(default=list, help_text="What to know before deciding, in sentences.")
    earlier_writes = models.JSONField(default=list, help_text="The calls that it warns of repeating.")
    changed = MessageJSONField(null=True, help_text="What the card before it showed, where this one differs.")
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.PENDING)
    created_at = models.DateTimeField(_("created at"), auto_now_add=True)
    expires_at = models.DateTimeField(_("expires at"))
    decided_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", verbose_name=_("decided by"))
    decided_at = models.DateTimeField(_("decided at"), null=True)

    class Meta:
        verbose_name = _("confirmation")
        verbose_name_plural = _("confirmations")
        ordering = ["created_at"]
        indexes = [models.Index(fields=["created_at"]), models.Index(fields=["status", "created_at"])]

    def __str__(self) -> str:
        return gettext("Card for %s") % self.call
