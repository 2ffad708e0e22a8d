import csv
from pathlib import Path

from django.core.files import File

from demo import company
from insights.models import GoldenQuestion
from knowledge import library, sharing
from knowledge.models import GlossaryEntry
from permissions.models import Department, User

DOCUMENTS = Path(company.__file__).with_name("documents")


def load() -> None:
    admin = User.objects.get(username="admin")
    with DOCUMENTS.with_name("golden_questions.tsv").open(encoding="utf-8") as table:
        golden = list(csv.DictReader(table, delimiter="\t"))
    for folder, (name, department) in company.COLLECTIONS.items():
        collection = sharing.create_collection(name, owner=admin, acting_user=None)
        sharing.share(collection, Department.objects.get(name=department) if department else None, acting_user=None)
        for path in sorted((DOCUMENTS / folder).iterdir()):
            with path.open("rb") as file:
                library.add_document(collection, File(file), library.FileInfo(path.name), acting_user=None)
            questions = [row for row in golden if row["filename"] == path.name]
            GoldenQuestion.objects.bulk_create(
                GoldenQuestion(collection=collection, labelled_by="a model", **row) for row in questions
            )

    tickets = sharing.create_collection("Closed tickets", owner=admin, acting_user=None)
    sharing.share(tickets, None, acting_user=None)
    tickets.sources.create(**company.CLOSED_TICKETS)
    GlossaryEntry.objects.bulk_create(GlossaryEntry(names=names) for names in company.GLOSSARY)
