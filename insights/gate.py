"""Whether what is set up here is good enough to go to production."""

import time
from dataclasses import dataclass

from django.core.exceptions import ValidationError

from insights import evaluating
from insights.models import AgentCase, GoldenQuestion, Run

LEAST_SHARE = 0.85


@dataclass(frozen=True)
class Verdict:
    has_passed: bool
    lines: list[str]


def run_gate(least_share: float = LEAST_SHARE) -> Verdict:
    """Runs all the golden questions and agent evaluations. Each kind must pass by itself."""
    kinds = [
        kind
        for kind, cases in ((Run.Kind.SEARCH, GoldenQuestion), (Run.Kind.AGENT, AgentCase))
        if cases.objects.exists()
    ]
    if not kinds:
        raise ValidationError("There are no golden questions or agent evaluations to run. Add some in admin.")
    runs = [evaluating.start(kind, acting_user=None) for kind in kinds]
    while Run.objects.filter(pk__in=[run.pk for run in runs], finished_at=None).exists():
        evaluating.advance()
        time.sleep(0.2)
    results = [evaluating.Comparison.of(run) for run in runs]
    lines = [
        f"{run.kind}: {one.passed} of {len(one.outcomes)} passed, and {len(one.broken)} that passed before now fail"
        for run, one in zip(runs, results, strict=True)
    ]
    return Verdict(all(one.passed >= least_share * len(one.outcomes) for one in results), lines)
