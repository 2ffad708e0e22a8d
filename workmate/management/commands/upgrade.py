from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from workmate.launcher.stores import stores_at_hand
from workmate.operations import readiness
from workmate.operations.upgrading import upgrade


class Command(BaseCommand):
    help = "Sets up the database, or brings it to this version, in one transaction. `workmate up` does this itself."
    requires_system_checks = []

    def handle(self, **_: Any) -> None:
        readiness.require(readiness.in_settings())
        with stores_at_hand():
            is_new = readiness.is_empty()
            upgrade()
        self.stdout.write("The database is up to date.")
        if is_new:
            self.stdout.write(f"Sign in as admin, with the password in {settings.HOME.path}/secrets/first-password.")
