import csv
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.files import File
from django.core.management import BaseCommand, CommandError
from django.db import transaction

from audit.chain import record
from demo import company
from insights.models import GoldenQuestion
from knowledge import library, sharing
from knowledge.models import GlossaryEntry
from permissions.models import DataDomain, Department, Label, Role, User
from tools.models import Connection

DOCUMENTS = Path(company.__file__).with_name("documents")


class Command(BaseCommand):
    help = "Loads the demo company once, and points the tools at its systems. `workmate up --demo` runs this."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("systems_url")

    @transaction.atomic
    def handle(self, *, systems_url: str, **_: Any) -> None:
        if settings.PRODUCTION:
            raise CommandError("The demo company is never loaded in production.")
        if not User.objects.filter(is_demo=True).exists():
            if User.objects.exists():
                raise CommandError("This home has accounts of its own. Set WORKMATE_HOME elsewhere to try the demo.")
            self._load_people()
            self._load_documents()
            record("demo.load", f"company:{company.COMPANY}", {"users": [row[0] for row in company.PEOPLE]}, actor=None)
        token = settings.HOME.secret("demo-systems")
        for system in ("orders", "tickets"):
            connection = Connection.objects.filter(system=system).first() or Connection(system=system)
            if not connection.pk or connection.token == token:  # Unless an administrator has connected a real one.
                connection.base_url, connection.token = systems_url, token
                connection.save()

    def _load_people(self) -> None:
        roles, domains = {}, DataDomain.objects.in_bulk(field_name="name")
        for name, grants in company.ROLES.items():
            role = roles[name] = Role.objects.create(name=name)
            role.labels.set(Label.objects.filter(name__in=grants.labels))
            for domain, scope in grants.rows.items():
                role.domain_grants.create(domain=domains[domain], scope=scope)
            for domain, field in grants.fields:
                role.field_policies.create(domain=domains[domain], field=field)

        departments: dict[str | None, Department] = {}
        for name, parent, region, held in company.DEPARTMENTS:
            departments[name] = Department.objects.create(name=name, parent=departments.get(parent), region=region)
            departments[name].roles.set(roles[one] for one in held)

        password = make_password(settings.HOME.secret("first-password", 12))
        for username, name, department, held in company.PEOPLE:
            user = User(username=username, name=name, email=f"{username}@larkspur.example", password=password)
            user.department, user.time_zone, user.is_demo = departments[department], "Asia/Shanghai", True
            user.is_staff = user.is_superuser = username == "admin"
            user.save()
            user.roles.set(roles[one] for one in held)

    def _load_documents(self) -> None:
        admin = User.objects.get(username="admin")
        with DOCUMENTS.with_name("golden_questions.tsv").open(encoding="utf-8") as table:
            golden = list(csv.DictReader(table, delimiter="\t"))
        for folder, (name, department) in company.COLLECTIONS.items():
            collection = sharing.create_collection(name, owner=admin, acting_user=None)
            sharing.share(collection, Department.objects.get(name=department) if department else None, acting_user=None)
            for path in sorted((DOCUMENTS / folder).iterdir()):
                with path.open("rb") as file:
                    library.add_document(collection, File(file), library.About(path.name), acting_user=None)
                questions = [row for row in golden if row["filename"] == path.name]
                GoldenQuestion.objects.bulk_create(
                    GoldenQuestion(collection=collection, labelled_by="a model", **row) for row in questions
                )

        tickets = sharing.create_collection("Closed tickets", owner=admin, acting_user=None)
        sharing.share(tickets, None, acting_user=None)
        tickets.sources.create(**company.CLOSED_TICKETS)
        GlossaryEntry.objects.bulk_create(GlossaryEntry(names=names) for names in company.GLOSSARY)
