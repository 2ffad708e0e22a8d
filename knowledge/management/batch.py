"""What the commands that index many files share."""

import time
from uuid import NAMESPACE_OID, UUID, uuid5

from django.core.management import CommandError
from django.db import transaction
from tqdm import tqdm

from common.locks import lock_until_commit
from knowledge.models import Collection, Document
from knowledge.sharing import create_collection
from permissions.models import User


@transaction.atomic
def collection_named(name: str, owner_name: str | None) -> Collection:
    """That person's collection of that name, made if need be. The default owner is the first administrator."""
    wanted = {"username": owner_name} if owner_name else {"is_superuser": True}
    owner = User.objects.filter(is_active=True, **wanted).order_by("pk").first()
    if owner is None:
        raise CommandError(f"There is no active user named {owner_name or 'admin'!r}.")
    lock_until_commit(uuid5(NAMESPACE_OID, f"{owner.pk}/{name}"))  # Or two commands at once would each make one.
    existing = Collection.objects.filter(name=name, owner=owner).order_by("created_at").first()
    return existing or create_collection(name, owner=owner, acting_user=None)


def wait_until_indexed(collection: Collection, waiting: set[UUID]) -> None:
    with tqdm(total=len(waiting), desc="Indexing", unit="file", mininterval=1) as progress:
        while waiting:
            waiting &= set(Document.objects.unfinished().filter(collection=collection).values_list("pk", flat=True))
            progress.update(progress.total - len(waiting) - progress.n)
            time.sleep(0.3 if waiting else 0)
