from typing import Any

from django.core.management import BaseCommand

from workmate.launcher.stores import require_no_other_client, stores_only
from workmate.operations import keys, readiness


class Command(BaseCommand):
    help = "Replaces the home's keys. WorkMate must be stopped."
    requires_system_checks = []

    def handle(self, **_: Any) -> None:
        with stores_only():
            require_no_other_client()
            readiness.refuse_if_any(readiness.startup_problems())
            count = keys.rotate()
        self.stdout.write(f"The keys are new, {count:,} credentials are encrypted again, and everyone is signed out.")
