"""Runs the golden questions and agent evaluations, and exits 1 unless enough of each kind pass."""

from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.core.management.base import OutputWrapper

from insights.evaluation.gate import MIN_PASS_RATE, run_gate


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--at-least", type=float, default=MIN_PASS_RATE, metavar="SHARE", help="of each kind, from 0 to 1"
    )


def run(out: OutputWrapper, *, at_least: float, **_: Any) -> str:
    """Gives the results in one line."""
    try:
        verdict = run_gate(at_least)
    except ValidationError as error:
        raise CommandError(error.messages[0]) from None
    out.write("\n".join(verdict.lines))
    if not verdict.has_passed:
        raise CommandError(f"The gate takes {at_least:.0%} of each kind. Evaluations, in admin, lists the failures.")
    return "; ".join(verdict.lines)
