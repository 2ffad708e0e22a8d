import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.db import transaction

from audit.chain import record
from permissions.models import User


class Command(changepassword.Command):
    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> str | None:
        outcome = super().handle(*args, **options)
        user = User.objects.get(username=options["username"] or getpass.getuser())
        record("password.change", f"user:{user.pk}", {"user": user.username}, actor=None)
        return outcome
