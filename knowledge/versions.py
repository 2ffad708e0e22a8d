"""Keeps the files that documents held before, to fall back on and to restore."""

from collections.abc import Iterable

from django.db.models import QuerySet

from common.storage import delete_after_commit
from knowledge.models import Document, EarlierVersion

KEPT = 10


def keep(replaced: Document, under: Document) -> None:
    """Makes the file of `replaced` an earlier version of `under`. One that failed may still be a good file."""
    # A source that keeps sending unreadable files must not pile them up.
    if replaced.status == Document.Status.FAILED and replaced.source_id and replaced.earlier_versions.exists():
        delete_after_commit([str(replaced.file)])
        return
    facts = {name: getattr(replaced, name) for name in ("filename", "sha256", "size", "dated")}
    under.earlier_versions.create(file=str(replaced.file), **facts)


def prune(ready: Iterable[Document]) -> None:
    """Called once a newer file is ready. A source has its own history, so none of its versions stays."""
    for document in Document.objects.filter(
        pk__in=[one.pk for one in ready], earlier_versions__isnull=False
    ).distinct():
        kept = document.earlier_versions.all()[: 0 if document.source_id else KEPT]
        discard(document.earlier_versions.exclude(pk__in=kept))


def discard(versions: QuerySet[EarlierVersion]) -> None:
    delete_after_commit(versions.values_list("file", flat=True))
    versions.delete()
