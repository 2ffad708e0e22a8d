from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.db import transaction

from audit.chain import record
from permissions.models import User


class Command(createsuperuser.Command):
    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> None:
        administrators = User.objects.filter(is_superuser=True)
        earlier = list(administrators.values_list("pk", flat=True))
        super().handle(*args, **options)
        for user in administrators.exclude(pk__in=earlier):
            record("user.create", f"user:{user.pk}", {"username": user.username, "is_superuser": True}, actor=None)
