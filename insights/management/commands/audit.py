from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from audit.checkpoints import BadCheckpoint, new_checkpoint, read_checkpoints
from audit.verifying import BrokenChain, verify
from insights.trail.export import FORMATS, export
from insights.trail.search import Search


class Command(BaseCommand):
    help = "Checks the audit chain, notes where it stands, or exports it."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        commands = parser.add_subparsers(dest="command", required=True)
        checking = commands.add_parser("verify", help="exit 0 only if the chain is whole")
        checking.add_argument("--checkpoint", type=Path, metavar="FILE", help="earlier checkpoints, one a line")
        commands.add_parser("checkpoint", help="print a signed checkpoint, to keep elsewhere")
        exporting = commands.add_parser("export", help="print events, oldest first")
        exporting.add_argument("--format", choices=FORMATS, default="jsonl")
        for name, field in Search.base_fields.items():
            exporting.add_argument(f"--{name}", help=str(field.help_text) or "A day, as YYYY-MM-DD")

    def handle(self, *, command: str, **options: Any) -> None:
        if command == "verify":
            self._verify(options["checkpoint"])
        elif command == "checkpoint":
            self.stdout.write(new_checkpoint())
        else:
            self._export(Search(options), options["format"])

    def _verify(self, file: Path | None) -> None:
        try:
            checkpoints = read_checkpoints(file.read_text("utf-8-sig").splitlines()) if file else set()
        except (OSError, UnicodeError, BadCheckpoint) as error:
            raise CommandError(f"{file} cannot be used. {error}") from None
        try:
            chain = verify(checkpoints)
        except BrokenChain as error:
            raise CommandError(f"The audit chain is broken. {error}") from None
        erased = f", {chain.erased_payloads} with their details erased" if chain.erased_payloads else ""
        self.stdout.write(f"The audit chain is whole: {chain.events} events{erased}.")
        if checkpoints:
            self.stdout.write(f"It agrees with the checkpoints, up to event {max(checkpoints)[0]}.")

    def _export(self, search: Search, kind: str) -> None:
        if not search.is_valid():
            raise CommandError(" ".join(f"--{name}: {errors[0]}" for name, errors in search.errors.items()))
        for part in export(search, kind, acting_user=None):
            self.stdout.write(part.decode(), ending="")
