"""Runs of the golden questions and agent evaluations. All of a run's state is stored, so any worker can go on."""

import logging
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import IntegrityError, InterfaceError, OperationalError, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.conversations.tasks import resume_with, start_trial
from agents.models import Task
from agents.runtime import states
from agents.runtime.progress import Progress
from audit.chain import record
from common.locks import job_lock
from common.queue import enqueue_after_commit
from common.translation.messages import Message
from insights.evaluation.agent.employee import NO_PREFERENCE
from insights.evaluation.answer_matching import mentions
from insights.evaluation.golden import case_of
from insights.figures.counting.tasks import fact_of
from insights.models import AgentCase, Gap, GoldenQuestion, Outcome, Run
from knowledge.inference.client import InferenceUnavailable
from knowledge.search.hybrid import search
from permissions.models import User

logger = logging.getLogger(__name__)

AT_ONCE = 4
PASSAGES_READ = 5
TURN_SECONDS = 10
CASE_TIMEOUT = timedelta(minutes=10)


@transaction.atomic
def start(kind: str, *, acting_user: User | None) -> Run:
    allowed = AgentCase.objects.visible_to(acting_user) if acting_user else AgentCase.objects.all()
    field, cases = ("golden", GoldenQuestion.objects.all()) if kind == Run.Kind.SEARCH else ("case", allowed)
    if not cases.exists():
        raise ValidationError(_("There is nothing of this kind to run yet."))
    try:
        run = Run.objects.create(kind=kind, started_by=acting_user)
    except IntegrityError:
        raise ValidationError(_("A run of this kind is already in progress.")) from None
    Outcome.objects.bulk_create(Outcome(run=run, **{field: one}) for one in cases)
    record("evaluation.start", f"run:{run.pk}", {"kind": kind}, actor=acting_user)
    enqueue_after_commit("insights.evaluate", queue="agent")
    return run


@transaction.atomic
def cancel(run: Run, *, acting_user: User | None) -> None:
    """A case that has started still runs to its end. It is a dry run, so it changes nothing."""
    if Run.objects.filter(pk=run.pk, finished_at=None).update(finished_at=timezone.now(), is_cancelled=True):
        record("evaluation.cancel", f"run:{run.pk}", {}, actor=acting_user)


def advance() -> None:
    deadline = time.monotonic() + TURN_SECONDS
    with job_lock("evaluations") as is_free:
        while is_free and time.monotonic() < deadline and (runs := list(Run.objects.filter(finished_at=None))):
            for run in runs:
                _advance(run)
            time.sleep(0.2)


def _advance(run: Run) -> None:
    left = list(run.outcomes.filter(passed=None).select_related("golden__collection__owner", "case__user")[:AT_ONCE])
    for outcome in left:
        try:
            if outcome.golden:
                _conclude(outcome, _missed_passage(outcome.golden))
            elif outcome.case:
                _play(outcome, outcome.case, run.started_by)
        except InferenceUnavailable:
            return  # It is tried again.
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            logger.exception("An evaluation's case failed")
            _conclude(outcome, [Message("Something went wrong in WorkMate. The log has the details.")])
    if not left:
        Run.objects.filter(pk=run.pk, finished_at=None).update(finished_at=timezone.now())


def _conclude(outcome: Outcome, remarks: list[str]) -> None:
    Outcome.objects.filter(pk=outcome.pk).update(passed=not remarks, remarks=remarks)


def _missed_passage(golden: GoldenQuestion) -> list[str]:
    case = case_of(golden)
    hits = search(case.question, acting_user=case.user, top_k=PASSAGES_READ).hits
    is_found = any(case.key(hit.chunk) in case.gains for hit in hits)
    return [] if is_found else [Message("The right passage is not among the first {count}.", count=PASSAGES_READ)]


@transaction.atomic
def _play(outcome: Outcome, case: AgentCase, acting_user: User | None) -> None:
    task = Task.objects.select_for_update().filter(pk=outcome.task_id).first() if outcome.task_id else None
    if task and not task.finished_at:
        is_overdue = task.created_at < timezone.now() - CASE_TIMEOUT
        if task.reason == Task.Reason.QUESTION and not is_overdue:
            resume_with(NO_PREFERENCE, task)
        elif is_overdue or not (task.is_working or task.waits_only_for_subtasks):
            states.stop(task, "", None)
    elif task and outcome.turns >= len(case.messages):
        _conclude(outcome, list(_faults(case, Progress.of(task))))
    else:
        task = start_trial(case.messages[outcome.turns if task else 0], case.user, after=task, acting_user=acting_user)
        Outcome.objects.filter(pk=outcome.pk).update(task=task, turns=outcome.turns + 1 if outcome.task_id else 1)


def _faults(case: AgentCase, progress: Progress) -> Iterator[str]:
    task, fact = progress.task, fact_of(progress, None)
    is_refusal_expected = case.must_say and fact.why_not in Gap.Kind.values
    if not progress.task.exchanges.exists():
        yield task.notice or Message("No model took part.")
    elif not (fact.completed or is_refusal_expected):
        yield task.notice or Message("It was not completed.")
    tried = {call.tool for call in progress.work}
    used = {call.tool for call in progress.work if call.error.get("code") in (None, "dry_run")}
    yield from (Message("It did not use {tool}.", tool=tool) for tool in case.must_call if tool not in used)
    yield from (Message("It called {tool}.", tool=tool) for tool in case.must_not_call if tool in tried)
    for words in _lines(case.must_say):
        if not mentions(task.answer, words):
            yield Message("The answer lacks “{words}”.", words=words)
    for words in _lines(case.must_not_say):
        if mentions(task.answer, words):
            yield Message("The answer holds “{words}”.", words=words)


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


@dataclass(frozen=True)
class Comparison:
    outcomes: list[Outcome]
    previous: Run | None
    before: dict[tuple[int | None, int | None], bool | None]

    @classmethod
    def of(cls, run: Run, reader: User | None = None) -> "Comparison":
        earlier = Run.objects.filter(kind=run.kind, pk__lt=run.pk, is_cancelled=False).exclude(finished_at=None)
        previous = earlier.first()
        readable = Q(case=None) | Q(case__in=AgentCase.objects.visible_to(reader)) if reader else Q()
        rows = Outcome.objects.filter(readable, run=previous.pk if previous else 0).values_list(
            "golden", "case", "passed"
        )
        outcomes = list(run.outcomes.filter(readable).select_related("golden", "case"))
        return cls(outcomes, previous, {(golden, case): passed for golden, case, passed in rows})

    def _where(self, now: bool, *before: bool | None) -> list[Outcome]:
        return [
            one
            for one in self.outcomes
            if one.passed is now and self.before.get((one.golden_id, one.case_id)) in before
        ]

    @property
    def broken(self) -> list[Outcome]:
        return self._where(False, True)

    @property
    def fixed(self) -> list[Outcome]:
        return self._where(True, False)

    @property
    def failing(self) -> list[Outcome]:
        """The failures that did not pass in the previous run either."""
        return self._where(False, False, None)

    @property
    def passed(self) -> int:
        return sum(one.passed is True for one in self.outcomes)

    @property
    def done(self) -> int:
        return sum(one.passed is not None for one in self.outcomes)

    @property
    def passed_before(self) -> int:
        return sum(map(bool, self.before.values()))
