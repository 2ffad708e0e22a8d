import os
import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from agents.after_restore import prevent_repeated_writes
from audit.chain import record
from permissions.environments import made_for
from permissions.models import User
from workmate.launcher.stores import require_no_other_client, stores_only
from workmate.operations.backups import restore
from workmate.operations.upgrading import upgrade


class Command(BaseCommand):
    help = "Fills an empty home from a backup."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="or - for standard input")

    def handle(self, *, file: Path, **_: Any) -> None:
        if (str(file) != "-" and not os.access(file, os.R_OK)) or file.is_dir():
            raise CommandError(f"{file} is not a file that can be read.")
        with stores_only(), nullcontext(sys.stdin.buffer) if str(file) == "-" else file.open("rb") as source:
            require_no_other_client()
            about = restore(source)
            # A new id keeps the copy away from the files of the installation that it was taken from.
            with made_for(about["environment"]):
                upgrade(bind_because="restore")
            prevent_repeated_writes()
            record("backup.restore", "home:backup", about, actor=None)
            demo = " --demo" if User.objects.filter(is_demo=True).exists() else ""
        self.stdout.write(f"Restored the backup of {about['taken'][:16]} UTC. Start it with `workmate up{demo}`.")
        if about["environment"] != settings.ENVIRONMENT:
            self.stdout.write(
                "Its connections, sources, model profiles and sign-in providers work only with "
                f"WORKMATE_ENV={about['environment']}."
            )
        if (settings.HOME.path / "settings.env.restored").exists():
            self.stdout.write("Its settings are in settings.env.restored. Copy those that apply here to settings.env.")
