from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from workmate.launcher.stores import stores_running
from workmate.operations import readiness
from workmate.operations.upgrading import upgrade


class Command(BaseCommand):
    help = "Sets up the database, or brings it to this version, in one transaction. `workmate up` does this itself."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--bind-files",
            action="store_true",
            help="declare that the stored files belong to this database; those that it does not know will be deleted",
        )

    def handle(self, *, bind_files: bool, **_: Any) -> None:
        readiness.refuse_if_any(readiness.settings_problems())
        with stores_running():
            is_new = readiness.is_empty()
            upgrade(bind_because="an operator's choice" if bind_files else "")
        self.stdout.write("The database is up to date.")
        if is_new:
            self.stdout.write(f"Sign in as admin, with the password in {settings.HOME.path}/secrets/first-password.")
