"""Every change to documents, for the API, admin, commands and sources alike.

`acting_user` is None for a source, and for whoever runs commands on the server.
"""

import hashlib
import uuid
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Any, Literal, NamedTuple

from django.core.exceptions import PermissionDenied, ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from audit.chain import record
from common.locks import lock_until_commit
from common.storage import delete_after_commit
from common.text import storable
from knowledge import versions
from knowledge.indexing import index, indexer
from knowledge.models import Collection, Document, EarlierVersion, Source
from knowledge.parsers import MAX_BYTES, TOO_LARGE
from knowledge.sharing import require_control
from permissions.models import User

# Clearing the claim fences off an indexer that is still at work on the old state.
_TO_INDEX = {"status": Document.Status.PENDING, "error": "", "warning": "", "claim": None, "attempts": 0}
_TO_INDEX |= {"reader_version": indexer.READER_VERSION}


@dataclass(frozen=True)
class Place:
    """Where a record sits in a data domain. A file has none."""

    domain: str = ""
    region: str = ""
    department: str = ""
    owner: str = ""


@dataclass(frozen=True)
class FileInfo:
    """What is known of a file before it is read."""

    filename: str
    origin: str = ""
    version: str = ""
    dated: date | None = None
    place: Place = field(default_factory=Place)


class Added(NamedTuple):
    document: Document
    change: Literal["added", "replaced", "unchanged"]


def add_document(
    collection: Collection,
    file: File[bytes],
    about: FileInfo,
    *,
    source: Source | None = None,
    acting_user: User | None,
) -> Added:
    """Stores the file and queues it. It replaces the document at the same path, unless nothing differs."""
    require_control(collection, acting_user)
    if file.size > MAX_BYTES:
        raise ValidationError(TOO_LARGE)
    digest = hashlib.sha256()
    for part in file.chunks():
        digest.update(part)
    filename, origin, sha256 = storable(about.filename)[-500:], storable(about.origin), digest.hexdigest()
    partition, _ = collection.partitions.get_or_create(**asdict(about.place))
    facts = {"filename": filename, "version": storable(about.version)} | ({"origin": origin} if origin else {})

    with transaction.atomic():
        # Two writers of one file wait for each other, whichever folder each of them started from.
        lock_until_commit(uuid.uuid5(collection.pk, filename.rpartition("/")[2]))
        earlier = _at_same_path(collection, source, filename, origin)
        if [(one.sha256, one.partition_id) for one in earlier] == [(sha256, partition.pk)]:
            renamed = _TO_INDEX if filename != earlier[0].filename else {}  # It is found by its name too.
            _rows_of(earlier).update(**facts, **renamed, dated=about.dated or earlier[0].dated)
            return Added(earlier[0], "unchanged")

        name = uuid.uuid4().hex
        content = facts | _TO_INDEX | {"sha256": sha256, "size": file.size, "partition": partition}
        content["file"] = default_storage.save(f"documents/{name[:2]}/{name}", file)
        content["dated"] = about.dated or timezone.localdate()
        if earlier := earlier and _locked(earlier, acting_user):
            document = _replace(earlier, content, acting_user)
        else:
            document = collection.documents.create(source=source, **content)
        details = {"filename": filename, "collection": collection.name, "sha256": sha256}
        record("document.replace" if earlier else "document.add", f"document:{document.pk}", details, actor=acting_user)
    indexer.wake_for(document)
    return Added(document, "replaced" if earlier else "added")


def _at_same_path(collection: Collection, source: Source | None, filename: str, origin: str) -> list[Document]:
    """An upload has only its name. Files that were read from different places may share a name, and stay apart."""
    documents = collection.documents.filter(source=source)
    namesakes = documents.filter(filename=filename)
    if origin:
        return list(documents.filter(origin=origin).exclude(origin="")) or list(namesakes.filter(origin=""))
    found = list(namesakes)
    return found if len(found) == 1 else [one for one in found if not one.origin]


def _replace(earlier: list[Document], content: dict[str, Any], acting_user: User | None) -> Document:
    """The newest takes the content. Any others at its path become its earlier versions too."""
    *duplicates, document = sorted(earlier, key=lambda one: one.created_at)
    for replaced in (*duplicates, document):
        versions.keep(replaced, under=document)
    versions.discard(document.earlier_versions.filter(sha256=content["sha256"]))
    _remove(duplicates, acting_user)
    if document.partition != content["partition"]:
        # Other people may see it now, so its old text must neither wait for the indexer nor be fallen back on.
        index.remove([document])
        versions.discard(document.earlier_versions.all())
    if any(one.unpublished_by_admin for one in duplicates):
        content = content | {"published": False, "unpublished_by_admin": True}
    _rows_of([document]).update(**content)
    document.refresh_from_db()
    return document


@transaction.atomic
def restore_version(version: EarlierVersion, *, acting_user: User) -> None:
    """The file that it takes the place of becomes an earlier version in turn."""
    documents = _locked([version.document], acting_user)
    version.refresh_from_db()
    if version.document.source_id:
        raise ValidationError("This document is kept in step with a source. Change it there.")
    content = _TO_INDEX | {name: getattr(version, name) for name in ("sha256", "size", "dated", "file")}
    version.delete()
    document = _replace(documents, content | {"partition": documents[0].partition}, acting_user)
    details = {"filename": document.filename, "sha256": document.sha256}
    record("document.restore", f"document:{document.pk}", details, actor=acting_user)
    indexer.wake()


@transaction.atomic
def delete_documents(documents: Iterable[Document], *, acting_user: User | None) -> None:
    documents = _locked(documents, acting_user)
    delete_after_commit(str(document.file) for document in documents)
    _remove(documents, acting_user)


def _remove(documents: list[Document], acting_user: User | None) -> None:
    index.remove(documents)
    versions.discard(EarlierVersion.objects.filter(document__in=documents))
    _rows_of(documents).delete()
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
    documents = _locked(documents, acting_user)
    if acting_user.is_superuser:
        _rows_of(documents).update(unpublished_by_admin=not published)
    elif published and any(document.unpublished_by_admin for document in documents):
        raise PermissionDenied(
            "An administrator has unpublished this document. Only an administrator can show it again."
        )
    changed = [document for document in documents if document.published != published]
    index.remove(changed)
    _rows_of(changed).update(published=published, **_TO_INDEX)
    _record_each("document.publish" if published else "document.unpublish", documents, acting_user)
    indexer.wake()
    return len(changed)


@transaction.atomic
def retry_documents(documents: Iterable[Document], *, acting_user: User | None) -> int:
    """Indexes again those that failed, or that were read only in part."""
    flawed = (document for document in documents if document.status == Document.Status.FAILED or document.warning)
    documents = _locked(flawed, acting_user)
    _rows_of(documents).update(**_TO_INDEX)
    _record_each("document.retry", documents, acting_user)
    indexer.wake()
    return len(documents)


def _locked(documents: Iterable[Document], acting_user: User | None) -> list[Document]:
    """Locks the documents' collections, and returns the documents as they are then."""
    documents = list(documents)
    for collection in Collection.objects.filter(pk__in={one.collection_id for one in documents}).order_by("pk"):
        require_control(collection, acting_user)
        index.lock(collection.pk)
    return list(_rows_of(documents))


def _rows_of(documents: list[Document]) -> QuerySet[Document]:
    return Document.objects.filter(pk__in=[document.pk for document in documents])


def _record_each(action: str, documents: list[Document], acting_user: User | None) -> None:
    for document in documents:
        record(action, f"document:{document.pk}", {"filename": document.filename}, actor=acting_user)
