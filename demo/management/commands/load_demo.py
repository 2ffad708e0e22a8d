from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import transaction

from audit.chain import record
from demo import company
from demo.loading import automation, business, documents, groups, office, people, warehouse
from demo.systems.office import has_office_servers
from permissions.models import User
from tools.catalogue.labels import declare_labels
from tools.catalogue.registry import add_plugin


class Command(BaseCommand):
    help = "Loads the demo company once, and points the tools at its systems. `workmate up --demo` runs this."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("systems_url")

    @transaction.atomic
    def handle(self, *, systems_url: str, **_: Any) -> None:
        if settings.ENVIRONMENT != "development":
            raise CommandError("The demo company is loaded only in development.")
        if is_new := not User.objects.filter(is_demo=True).exists():
            if User.objects.exists():
                raise CommandError("This home has accounts of its own. Set WORKMATE_HOME elsewhere to try the demo.")
            add_plugin("demo.tools")
            declare_labels()
            people.load()
            documents.load()
            record("demo.load", f"company:{company.COMPANY}", {"users": [row[0] for row in company.PEOPLE]}, actor=None)
        for part in (business, groups, office, warehouse):
            part.connect(systems_url)
        if is_new:
            automation.load()
        if not has_office_servers():
            self.stdout.write("The demo has no mail or calendar, because the extra `demo` is not installed.")
