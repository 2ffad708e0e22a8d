"""Every change to collections and documents, for the API, admin and commands alike."""

import hashlib
import uuid
from collections.abc import Iterable
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction

from audit.chain import record
from audit.redaction import storable
from knowledge import index
from knowledge.models import Collection, Document, IndexSize
from knowledge.parsers import MAX_BYTES
from knowledge.wakeup import wake_after_commit
from permissions.models import Department, Role, User
from permissions.rights import CREATE_COLLECTIONS, rights_of

EVERYONE = "everyone"
Audience = Role | Department | User | None  # None is everyone.


@transaction.atomic
def create_collection(name: str, *, owner: User, acting_user: User | None) -> Collection:
    """`acting_user` is None for whoever runs commands on the server, here and below."""
    if acting_user and CREATE_COLLECTIONS not in rights_of(acting_user).labels:
        raise PermissionDenied("You may not create collections. An administrator can grant that.")
    collection = Collection(name=name, owner=owner)
    collection.full_clean()
    collection.save()
    IndexSize.objects.create(collection=collection)
    record(
        "collection.create", f"collection:{collection.pk}", {"name": name, "owner": owner.username}, actor=acting_user
    )
    return collection


def find_audience(group: str) -> Audience:
    """Reads `everyone`, or the name of a role, department or person, with `role:` and so on where it is ambiguous."""
    if group.lower() == EVERYONE:
        return None
    kinds: dict[str, tuple[Any, str]] = {
        "role": (Role, "name"),
        "department": (Department, "name"),
        "user": (User, "username"),
    }
    kind, _, name = group.partition(":")
    kinds, name = ({kind: kinds[kind]}, name) if kind in kinds else (kinds, group)
    found = {
        f"{kind}:{match}": match
        for kind, (model, field) in kinds.items()
        for match in model.objects.filter(**{f"{field}__iexact": name})
    }
    if group in found:
        found = {group: found[group]}
    if not found:
        groups = [EVERYONE, *map(str, Department.objects.all()), *map(str, Role.objects.all())]
        raise ValidationError(f"No role, department or user is named {group!r}. The groups are: {', '.join(groups)}.")
    if len(found) > 1:
        raise ValidationError(f"{group!r} is ambiguous. Write one of: {', '.join(found)}.")
    audience: Audience = found.popitem()[1]
    return audience


@transaction.atomic
def share(collection: Collection, audience: Audience, *, acting_user: User | None) -> None:
    _require_control(collection, acting_user)
    match audience:
        case Role():
            collection.roles.add(audience)
        case Department():
            collection.departments.add(audience)
        case User():
            collection.users.add(audience)
        case None:
            collection.everyone = True
            collection.save(update_fields=["everyone"])
    record("collection.share", f"collection:{collection.pk}", {"audience": collection.audience()}, actor=acting_user)


def add_document(
    collection: Collection, file: File[bytes], filename: str, *, origin: str = "", acting_user: User | None
) -> Document:
    """Stores the file and queues it. An earlier file from the same `origin` is replaced, unless it is the same."""
    _require_control(collection, acting_user)
    if file.size > MAX_BYTES:
        raise ValidationError(f"The file is larger than {MAX_BYTES // 2**20} MB.")
    digest = hashlib.sha256()
    for part in file.chunks():
        digest.update(part)
    origin = storable(origin)
    earlier = collection.documents.filter(origin=origin).first() if origin else None
    if earlier and earlier.sha256 == digest.hexdigest() and earlier.status != Document.Status.FAILED:
        return earlier

    name = uuid.uuid4().hex
    content = {
        "filename": storable(filename)[-500:],
        "file": default_storage.save(f"documents/{name[:2]}/{name}", file),
        "sha256": digest.hexdigest(),
        "size": file.size,
    }
    with transaction.atomic():
        if earlier:
            _delete_files_after_commit([earlier])
            fresh = {"status": Document.Status.PENDING, "error": "", "claim": None, "attempts": 0}
            document, _ = collection.documents.update_or_create(pk=earlier.pk, defaults=content | fresh)
        else:
            document = collection.documents.create(origin=origin, **content)
        details = {"filename": document.filename, "collection": collection.name, "sha256": document.sha256}
        record("document.replace" if earlier else "document.add", f"document:{document.pk}", details, actor=acting_user)
        wake_after_commit("knowledge.index_waiting", queue="index")
    return document


@transaction.atomic
def delete_documents(documents: Iterable[Document], *, acting_user: User | None) -> None:
    documents = list(documents)
    for collection in sorted({document.collection for document in documents}, key=lambda one: one.pk):
        _require_control(collection, acting_user)
        index.remove(index.lock(collection.pk), [one for one in documents if one.collection_id == collection.pk])
    Document.objects.filter(pk__in=[document.pk for document in documents]).delete()
    _delete_files_after_commit(documents)
    for document in documents:
        record("document.delete", f"document:{document.pk}", {"filename": document.filename}, actor=acting_user)


@transaction.atomic
def retry_documents(documents: Iterable[Document], *, acting_user: User) -> int:
    failed = [document for document in documents if document.status == Document.Status.FAILED]
    for document in failed:
        _require_control(document.collection, acting_user)
    Document.objects.filter(pk__in=[one.pk for one in failed]).update(
        status=Document.Status.PENDING, error="", attempts=0
    )
    for document in failed:
        record("document.retry", f"document:{document.pk}", {"filename": document.filename}, actor=acting_user)
    wake_after_commit("knowledge.index_waiting", queue="index")
    return len(failed)


def _require_control(collection: Collection, acting_user: User | None) -> None:
    if acting_user and not acting_user.is_superuser and collection.owner_id != acting_user.pk:
        raise PermissionDenied("Only the collection's owner or an administrator may change it.")


def _delete_files_after_commit(documents: list[Document]) -> None:
    names = [str(document.file) for document in documents]

    def delete_files() -> None:
        for name in names:
            default_storage.delete(name)

    transaction.on_commit(delete_files, robust=True)
