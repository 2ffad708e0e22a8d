from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from insights.management.evaluations import agent, gate, retrieval, tools

EVALUATIONS = {"retrieval": retrieval, "tools": tools, "agent": agent, "gate": gate}


class Command(BaseCommand):
    help = "Scores search, the choice of tools, or the whole agent."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        choices = parser.add_subparsers(dest="what", required=True)
        for name, module in EVALUATIONS.items():
            module.add_arguments(choices.add_parser(name, help=module.__doc__, description=module.__doc__))

    def handle(self, *, what: str, **options: Any) -> None:
        EVALUATIONS[what].run(self.stdout, **options)
