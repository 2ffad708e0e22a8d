import os
import sys
import tempfile
from argparse import ArgumentParser
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from workmate.launcher.stores import stores_running
from workmate.operations import binding, readiness
from workmate.operations.backups import back_up


class Command(BaseCommand):
    help = "Writes the database, files and keys to one file, while WorkMate runs or not."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=Path, nargs="?", default=Path(), help="a file, a folder, or - for standard output"
        )

    def handle(self, *, file: Path, **_: Any) -> None:
        if file.is_dir():
            file /= f"workmate-{timezone.now():%Y%m%d-%H%M%S}.tar"
        if settings.OWN_DATABASE and not (settings.HOME.path / "postgres").exists():
            raise CommandError(f"There is nothing to back up in {settings.HOME.path}. Is WORKMATE_HOME right?")
        try:
            with redirect_stdout(sys.stderr), stores_running():
                readiness.refuse_if_any(readiness.database_problems())
                readiness.refuse_if_any(binding.mismatch())
                count = back_up(self.stdout.buffer) if str(file) == "-" else _to_file(file)
        except OSError as error:
            raise CommandError(f"Could not back up to {file}: {error.strerror}.") from None
        report = self.stderr if str(file) == "-" else self.stdout
        report.write(f"Backed up the database, the keys and {count:,} files to {file}. Keep it as safe as a password.")


def _to_file(file: Path) -> int:
    """A backup that is cut short never takes the place of a whole one."""
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        (draft := Path(folder, "backup")).touch(0o600)
        with draft.open("wb") as target:
            count = back_up(target)
            target.flush()
            os.fsync(target.fileno())
        draft.replace(file)
    return count
