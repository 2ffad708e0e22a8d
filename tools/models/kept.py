"""What tools leave behind for people: whole results, files and notices."""

import secrets
from typing import Any

from django.db import models

from common.translation.fields import MessageField
from permissions.models import User
from permissions.rights import Guarded
from tools.models.calls import Call


class FullResult(models.Model):
    """The whole of a result that was cut. It is apart from its call, which is read at every step."""

    call = models.OneToOneField(Call, models.CASCADE, primary_key=True, related_name="full")
    packed = models.BinaryField(help_text="Compressed JSON of `data` and `personal`.")

    def __str__(self) -> str:
        return self.call.reference


def new_file_reference() -> str:
    return f"f-{secrets.token_hex(5)}"


def _stored_name(file: Any, name: str) -> str:
    return f"work/{file.pk}"


class StoredFile(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_file_reference)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    call = models.ForeignKey(Call, models.CASCADE, null=True, related_name="files", help_text="None if attached.")
    conversation = models.UUIDField(null=True, db_index=True, help_text="The first that an attachment was sent to.")
    name = models.CharField(max_length=255)
    size = models.PositiveBigIntegerField()
    content = models.FileField(upload_to=_stored_name)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.pk


class Notices(Guarded["Notice"]):
    def grants(self, user: User) -> models.Q:
        return models.Q(recipient=user)


class Notice(models.Model):
    """A short message from a colleague or, with no sender, from WorkMate itself."""

    id = models.UUIDField(primary_key=True, help_text="That of the call which sent it.")
    sender = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    recipient = models.ForeignKey(User, models.CASCADE, related_name="notices")
    text = MessageField()
    url = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    dismissed_at = models.DateTimeField(null=True)

    objects = Notices.as_manager()

    def __str__(self) -> str:
        return str(self.pk)
