from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from audit.chain import BrokenChain, verify


class Command(BaseCommand):
    help = "`audit verify` exits 0 only if the audit chain is whole."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["verify"])

    def handle(self, **_: Any) -> None:
        try:
            chain = verify()
        except BrokenChain as error:
            raise CommandError(f"The audit chain is broken. {error}") from None
        erased = f", {chain.erased_payloads} with their details erased" if chain.erased_payloads else ""
        self.stdout.write(f"The audit chain is whole: {chain.events} events{erased}.")
