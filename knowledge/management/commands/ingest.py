from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from knowledge import library, sharing
from knowledge.management.batch import collection_named, wait_until_indexed
from knowledge.models import Collection
from knowledge.parsers import SUFFIXES
from knowledge.sources import folder
from knowledge.sources.base import Item, Skipped, SourceError, cause_of


class Command(BaseCommand):
    help = "Indexes files and folders. Run again, it replaces the files that changed and skips the rest."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--collection", metavar="NAME", help="made if need be (default: the first path's name)")
        parser.add_argument("--owner", metavar="USER", help="default: the first administrator")
        parser.add_argument(
            "--share",
            action="append",
            default=[],
            metavar="GROUP",
            help="`everyone`, or a role, department or user; may be repeated (default: nobody but the owner)",
        )

    def handle(
        self, *, paths: list[Path], collection: str | None, owner: str | None, share: list[str], **_: Any
    ) -> None:
        try:
            items = {item.about.origin: item for path in paths for item in self._items(path)}.values()
            if not items:
                raise CommandError(f"Found no file of a type that is read: {' '.join(sorted(SUFFIXES))}")
            audiences = [sharing.find_audience(group) for group in share]
            target = collection_named(collection or paths[0].resolve().name, owner)
        except (SourceError, ValidationError) as error:
            raise CommandError(cause_of(error)) from None
        for audience in audiences:
            sharing.share(target, audience, acting_user=None)

        _clear_missing_origins(target, {item.about.filename for item in items})
        failures, documents = [], []
        for item in tqdm(items, desc="Storing", unit="file", leave=False, disable=None):
            try:
                with item.open() as file:
                    document, change = library.add_document(target, file, item.about, acting_user=None)
                documents.append(document)
                if change == "replaced":
                    self.stdout.write(f"{document.filename}: replaces its earlier version.")
            except (SourceError, ValidationError) as error:
                failures.append((item.about.filename, cause_of(error)))
        library.retry_documents(documents, acting_user=None)
        ids = [document.pk for document in documents]
        wait_until_indexed(target, set(ids))
        indexed = target.documents.filter(pk__in=ids)
        failures += indexed.exclude(error="").values_list("filename", "error")

        for name, remark in (*indexed.exclude(warning="").values_list("filename", "warning"), *failures):
            self.stderr.write(f"{name}: {remark}")
        ready = len(items) - len(failures)
        self.stdout.write(f"{ready} of {len(items)} files are ready in the collection {target} ({target.pk}).")
        self.stdout.write(f"Visible to: {target.audience()}.")
        if failures:
            raise SystemExit(1)

    def _items(self, path: Path) -> Iterator[Item]:
        if not path.exists():
            raise CommandError(f"{path} does not exist.")
        for item in folder.items_in(path) if path.is_dir() else [folder.item_of(path.resolve(), path.name)]:
            if isinstance(item, Skipped):
                self.stderr.write(f"{item.name}: skipped. {item.cause}")
            else:
                yield item


def _clear_missing_origins(collection: Collection, filenames: set[str]) -> None:
    """A document whose folder was moved or renamed is then replaced by the file of its name, as an upload is."""
    namesakes = collection.documents.filter(source=None, filename__in=filenames).exclude(origin="")
    moved = [pk for pk, origin in namesakes.values_list("pk", "origin") if not Path(origin).exists()]
    collection.documents.filter(pk__in=moved).update(origin="")
