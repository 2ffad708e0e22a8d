import time
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from knowledge import library
from knowledge.models import Collection, Document
from knowledge.parsers import SUFFIXES
from permissions.models import User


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
        files = dict(self._files(paths))
        if not files:
            raise CommandError(f"Found no file of a type that is read: {' '.join(sorted(SUFFIXES))}")
        try:
            audiences = [library.find_audience(group) for group in share]
            target = self._collection(collection or paths[0].resolve().name, owner)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        for audience in audiences:
            library.share(target, audience, acting_user=None)

        failures, ids = [], []
        for path, name in tqdm(files.items(), desc="Storing", unit="file", leave=False):
            try:
                with path.open("rb") as file:
                    ids.append(library.add_document(target, File(file), name, origin=str(path), acting_user=None).pk)
            except OSError as error:
                failures.append((name, f"{error.strerror}."))
            except ValidationError as error:
                failures.append((name, error.messages[0]))
        self._wait(target, set(ids))
        failed = target.documents.filter(pk__in=ids, status=Document.Status.FAILED)
        failures += failed.values_list("filename", "error")

        for name, cause in failures:
            self.stderr.write(f"{name}: {cause}")
        ready = len(files) - len(failures)
        self.stdout.write(f"{ready} of {len(files)} files are ready in the collection {target} ({target.pk}).")
        self.stdout.write(f"Visible to: {target.audience()}.")
        if failures:
            raise SystemExit(1)

    def _files(self, paths: list[Path]) -> Iterator[tuple[Path, str]]:
        """Each file, and the name that citations show for it."""
        for path in paths:
            if not path.exists():
                raise CommandError(f"{path} does not exist.")
            if not path.is_dir():
                yield path.resolve(), path.name
                continue
            for file in sorted(path.rglob("*")):
                name = file.relative_to(path)
                # `~$` marks the lock file that Office keeps beside an open document.
                if not file.is_file() or any(part.startswith((".", "~$")) for part in name.parts):
                    continue
                if not file.resolve().is_relative_to(path.resolve()):
                    self.stderr.write(f"{name}: skipped, because it links to a file outside the folder.")
                elif file.suffix.lower() not in SUFFIXES:
                    self.stderr.write(f"{name}: skipped, because files of this type are not read.")
                else:
                    yield file.resolve(), name.as_posix()

    def _collection(self, name: str, owner_name: str | None) -> Collection:
        wanted = {"username": owner_name} if owner_name else {"is_superuser": True}
        owner = User.objects.filter(is_active=True, **wanted).order_by("pk").first()
        if owner is None:
            raise CommandError(f"There is no active user named {owner_name or 'admin'!r}. Name one with --owner.")
        existing = Collection.objects.filter(name=name, owner=owner).order_by("created_at").first()
        return existing or library.create_collection(name, owner=owner, acting_user=None)

    def _wait(self, collection: Collection, waiting: set[UUID]) -> None:
        with tqdm(total=len(waiting), desc="Indexing", unit="file") as progress:
            while waiting:
                waiting &= set(Document.objects.unfinished().filter(collection=collection).values_list("pk", flat=True))
                progress.update(progress.total - len(waiting) - progress.n)
                time.sleep(0.3 if waiting else 0)
