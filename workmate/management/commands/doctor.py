import sys
from typing import Any

from django.core.management import BaseCommand

from workmate.operations.doctor import FAULT, examine


class Command(BaseCommand):
    help = "Tries every part, and exits 1 if any has a fault."
    requires_system_checks = []

    def handle(self, **_: Any) -> None:
        levels = set()
        for finding in examine():
            self.stdout.write(f"{finding.level:9}{finding.part:13}{finding.text}".rstrip())
            levels.add(finding.level)
        if FAULT in levels:
            sys.exit(1)
