"""Stopping a tool, or all writes, from the next call on."""

from django.db import transaction

from audit.chain import record
from permissions.models import User
from tools.models import ToolSwitch


@transaction.atomic
def switch(name: str, *, is_on: bool, acting_user: User) -> None:
    row, _ = ToolSwitch.objects.update_or_create(name=name, defaults={"enabled": is_on})
    record(f"switch.{'on' if is_on else 'off'}", f"toolswitch:{row.pk}", {"name": name}, actor=acting_user)
