"""Whether what is set up here is good enough to go to production."""

import time
from dataclasses import dataclass

from django.core.exceptions import ValidationError

from insights.evaluation.runs import Comparison, advance, cancel, start
from insights.models import AgentCase, GoldenQuestion, Outcome, Run

MIN_PASS_RATE = 0.85
STALL_SECONDS = 180


@dataclass(frozen=True)
class Verdict:
    has_passed: bool
    lines: list[str]


def run_gate(min_pass_rate: float = MIN_PASS_RATE) -> Verdict:
    """Runs all the golden questions and agent evaluations. Each kind must pass by itself."""
    kinds = [
        kind
        for kind, cases in ((Run.Kind.SEARCH, GoldenQuestion), (Run.Kind.AGENT, AgentCase))
        if cases.objects.exists()
    ]
    if not kinds:
        raise ValidationError("There are no golden questions or agent evaluations to run. Add some in admin.")
    runs = [start(kind, acting_user=None) for kind in kinds]
    _wait_for(runs)
    results = [Comparison.of(run) for run in runs]
    lines = [
        f"{run.kind}: {one.passed} of {len(one.outcomes)} passed, and {len(one.broken)} that passed before now fail"
        for run, one in zip(runs, results, strict=True)
    ]
    return Verdict(all(one.passed >= min_pass_rate * len(one.outcomes) for one in results), lines)


def _wait_for(runs: list[Run]) -> None:
    """An agent's case has its own time limit, but a search is tried again for as long as inference is down."""
    unfinished = Run.objects.filter(pk__in=[run.pk for run in runs], finished_at=None)
    searches = Outcome.objects.filter(run__in=unfinished, run__kind=Run.Kind.SEARCH, passed=None)
    left, moved_at = searches.count(), time.monotonic()
    while unfinished.exists():
        advance()
        if (now_left := searches.count()) != left:
            left, moved_at = now_left, time.monotonic()
        elif left and time.monotonic() - moved_at > STALL_SECONDS:
            for run in runs:
                cancel(run, acting_user=None)
            raise ValidationError(
                f"No search has ended for {STALL_SECONDS} seconds, so the gate gave up. Check the inference server."
            )
        time.sleep(0.2)
