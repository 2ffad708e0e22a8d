from typing import Any

from django.core.management import BaseCommand

from workmate.launcher.stores import only_the_stores, require_no_other_client
from workmate.operations import keys, readiness


class Command(BaseCommand):
    help = "Replaces the home's keys. WorkMate must be stopped."
    requires_system_checks = []

    def handle(self, **_: Any) -> None:
        with only_the_stores():
            require_no_other_client()
            readiness.require(readiness.before_work())
            count = keys.rotate()
        self.stdout.write(f"The keys are new, {count:,} credentials are encrypted again, and everyone is signed out.")
