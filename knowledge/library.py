"""Every change to documents, for the API, admin, commands and sources alike.

`acting_user` is None for a source, and for whoever runs commands on the server.
"""

import hashlib
import uuid
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from datetime import date

from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from audit.chain import record
from audit.redaction import storable
from knowledge import index, indexing
from knowledge.models import Collection, Document, Source
from knowledge.parsers import MAX_BYTES, TOO_LARGE
from knowledge.sharing import require_control
from knowledge.stored import delete_after_commit
from permissions.models import User

# Clearing the claim fences off an indexer that is still at work on the old state.
_TO_INDEX = {"status": Document.Status.PENDING, "error": "", "warning": "", "claim": None, "attempts": 0}


@dataclass(frozen=True)
class Place:
    """Where a record sits in a data domain. A file has none."""

    domain: str = ""
    region: str = ""
    department: str = ""
    owner: str = ""


@dataclass(frozen=True)
class About:
    """What is known of a file before it is read."""

    filename: str
    origin: str = ""
    version: str = ""
    dated: date | None = None
    place: Place = field(default_factory=Place)


def add_document(
    collection: Collection, file: File[bytes], about: About, *, source: Source | None = None, acting_user: User | None
) -> Document:
    """Stores the file and queues it. It replaces an earlier one from the same origin, unless nothing differs."""
    require_control(collection, acting_user)
    if file.size > MAX_BYTES:
        raise ValidationError(TOO_LARGE)
    digest = hashlib.sha256()
    for part in file.chunks():
        digest.update(part)
    origin = storable(about.origin)
    partition, _ = collection.partitions.get_or_create(**asdict(about.place))
    same_origin = collection.documents.filter(origin=origin, source=source).exclude(origin="") if origin else None
    facts = {"filename": storable(about.filename)[-500:], "version": storable(about.version)}
    if same_origin is not None and (same := same_origin.filter(sha256=digest.hexdigest(), partition=partition).first()):
        same_origin.update(**facts, dated=about.dated or same.dated)
        return same

    name = uuid.uuid4().hex
    stored = default_storage.save(f"documents/{name[:2]}/{name}", file)
    content = (
        facts | _TO_INDEX | {"file": stored, "sha256": digest.hexdigest(), "size": file.size, "partition": partition}
    )
    content["dated"] = about.dated or timezone.localdate()
    with transaction.atomic():
        earlier = None if same_origin is None else _replaceable(same_origin, collection, partition.pk)
        if earlier:
            document, _ = collection.documents.update_or_create(pk=earlier.pk, defaults=content)
        else:
            document = collection.documents.create(origin=origin, source=source, **content)
        details = {"filename": document.filename, "collection": collection.name, "sha256": document.sha256}
        record("document.replace" if earlier else "document.add", f"document:{document.pk}", details, actor=acting_user)
    indexing.wake_for(document)
    return document


def _replaceable(same_origin: QuerySet[Document], collection: Collection, partition_id: int) -> Document | None:
    earlier = same_origin.first()
    if earlier:
        delete_after_commit([str(earlier.file)])
        if earlier.partition_id != partition_id:
            # Other people may see it now, so its old passages cannot wait for the indexer to swap them.
            index.lock(collection.pk)
            index.remove([earlier])
    return earlier


@transaction.atomic
def delete_documents(documents: Iterable[Document], *, acting_user: User | None) -> None:
    documents = _locked(documents, acting_user)
    index.remove(documents)
    _rows_of(documents).delete()
    delete_after_commit(str(document.file) for document in documents)
    _record_each("document.delete", documents, acting_user)


@transaction.atomic
def delete_collection(collection: Collection, *, acting_user: User | None) -> None:
    require_control(collection, acting_user)
    index.lock(collection.pk)
    delete_documents(collection.documents.all(), acting_user=acting_user)
    Collection.objects.filter(pk=collection.pk).delete()


@transaction.atomic
def set_published(documents: Iterable[Document], published: bool, *, acting_user: User) -> int:
    """An unpublished document stays stored, and stays unpublished when its source changes, but is found by nobody."""
    documents = [document for document in _locked(documents, acting_user) if document.published != published]
    index.remove(documents)
    _rows_of(documents).update(published=published, **_TO_INDEX)
    _record_each("document.publish" if published else "document.unpublish", documents, acting_user)
    indexing.wake()
    return len(documents)


@transaction.atomic
def retry_documents(documents: Iterable[Document], *, acting_user: User | None) -> int:
    """Indexes again those that failed, or that were read only in part."""
    flawed = (document for document in documents if document.status == Document.Status.FAILED or document.warning)
    documents = _locked(flawed, acting_user)
    _rows_of(documents).update(**_TO_INDEX)
    _record_each("document.retry", documents, acting_user)
    indexing.wake()
    return len(documents)


def _locked(documents: Iterable[Document], acting_user: User | None) -> list[Document]:
    documents = list(documents)
    for collection in Collection.objects.filter(pk__in={one.collection_id for one in documents}).order_by("pk"):
        require_control(collection, acting_user)
        index.lock(collection.pk)
    return documents


def _rows_of(documents: list[Document]) -> QuerySet[Document]:
    return Document.objects.filter(pk__in=[document.pk for document in documents])


def _record_each(action: str, documents: list[Document], acting_user: User | None) -> None:
    for document in documents:
        record(action, f"document:{document.pk}", {"filename": document.filename}, actor=acting_user)
