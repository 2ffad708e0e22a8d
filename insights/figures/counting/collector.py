"""Brings the figures up to date with the tasks that have changed, so that no page has to read the tasks."""

import logging
import time
from collections import defaultdict
from datetime import date
from uuid import UUID

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Q, QuerySet, Sum

from agents.models import Task
from agents.prompt.personal_values import masker_for
from agents.runtime.progress import Progress
from common.locks import job_lock
from insights.figures.counting.calls import count_calls
from insights.figures.counting.tasks import fact_of, is_counted_in
from insights.figures.weeks import monday_of
from insights.models import Fact, Feedback, Gap, PersonWeek
from insights.models.figures import COUNTED
from permissions.directory.departments import Tree
from permissions.pilots import memberships

logger = logging.getLogger(__name__)

TASKS_AT_ONCE = 200
TURN_SECONDS = 10


def collect() -> None:
    deadline = time.monotonic() + TURN_SECONDS
    with job_lock("figures") as is_free:
        if is_free:
            record_members()
            while time.monotonic() < deadline and count_batch():
                pass


def record_members() -> None:
    """Gives each pilot member a row for this week, so that those who start no task are counted too."""
    members = {user: place for user, (place, pilot) in memberships(Tree()).items() if not pilot.refusal}
    noted = set(PersonWeek.objects.filter(monday=monday_of(), is_member=True).values_list("user", flat=True))
    weeks = [
        PersonWeek(user_id=user, monday=monday_of(), department_id=place, is_member=True)
        for user, place in sorted(members.items())
        if user not in noted
    ]
    PersonWeek.objects.bulk_create(
        weeks, update_conflicts=True, unique_fields=["monday", "user"], update_fields=["is_member"]
    )


def count_batch() -> int:
    idle = Task.objects.filter(is_counted=False).exclude(state__in=[Task.State.QUEUED, Task.State.RUNNING])
    return _count_or_skip(idle, list(idle.order_by("created_at").values_list("pk", flat=True)[:TASKS_AT_ONCE]))


def _count_or_skip(idle: QuerySet[Task], some: list[UUID]) -> int:
    """One task that cannot be counted must not hold up the others for ever."""
    try:
        return _count(idle.filter(pk__in=some)) if some else 0
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        if some[1:]:
            return sum(_count_or_skip(idle, [pk]) for pk in some)
        logger.exception("Task %s is left out of the figures", some[0])
        return idle.filter(pk__in=some).update(is_counted=True)


@transaction.atomic
def _count(tasks: QuerySet[Task]) -> int:
    changed = _mark_parents_uncounted(
        list(tasks.select_related("user").select_for_update(of=["self"], skip_locked=True))
    )
    Task.objects.filter(pk__in=[task.pk for task in changed]).update(is_counted=True)

    progresses = Progress.of_all([task for task in changed if not task.parent_id and task.origin != Task.Origin.TRIAL])
    ended = [one for one in progresses if one.task.finished_at and not one.task.are_calls_counted]
    count_calls(ended)
    Task.objects.filter(pk__in=[one.task.pk for one in ended]).update(are_calls_counted=True)
    corrections: dict[UUID, list[Feedback]] = defaultdict(list)
    given = Feedback.objects.filter(task__conversation__in={one.task.conversation_id for one in progresses})
    for feedback in given.exclude(correction="").select_related("task"):
        corrections[feedback.task.conversation_id].append(feedback)
    _store_facts([one for one in progresses if is_counted_in(one.task, corrections[one.task.conversation_id])])
    return len(changed)


def _mark_parents_uncounted(changed: list[Task]) -> list[Task]:
    """A finished task is counted again if one of its subtasks changes, as when a write is undone.

    Returns the tasks to count now. Those whose parent is locked are left for the next batch.
    """
    parents = {task.parent_id for task in changed if task.parent_id} - {task.pk for task in changed}
    ended = Task.objects.filter(pk__in=parents, finished_at__isnull=False).values_list("pk", flat=True)
    free = set(ended.select_for_update(skip_locked=True))
    Task.objects.filter(pk__in=free).update(is_counted=False)
    locked = set(ended) - free
    return [task for task in changed if task.parent_id not in locked]


def _store_facts(progresses: list[Progress]) -> None:
    tasks = [one.task for one in progresses]
    weeks, feedback = _weeks_of(tasks), Feedback.objects.in_bulk([task.pk for task in tasks])
    facts = [fact_of(one, feedback.get(one.task.pk)) for one in progresses]
    for fact in facts:
        fact.week = weeks[fact.task.user_id, monday_of(fact.started_at)]
    Fact.objects.bulk_create(facts, update_conflicts=True, unique_fields=["task"], update_fields=[*COUNTED, "why_not"])
    by_week = Fact.objects.filter(week__in={fact.week for fact in facts}).values_list("week__user", "week__monday")
    summed = [
        PersonWeek(user_id=user, monday=monday, **dict(zip(COUNTED, sums, strict=True)))
        for user, monday, *sums in by_week.annotate(*(Sum(name) for name in COUNTED))
    ]
    # They all exist. `bulk_update` would take ten times as long to build its statement.
    PersonWeek.objects.bulk_create(
        summed, update_conflicts=True, unique_fields=["monday", "user"], update_fields=COUNTED
    )
    Gap.objects.bulk_create([_gap(fact) for fact in facts if fact.why_not in Gap.Kind.values], ignore_conflicts=True)


def _weeks_of(tasks: list[Task]) -> dict[tuple[int, date], PersonWeek]:
    """Creates any missing weeks without `is_member`.

    Otherwise a week that is counted late would seem to have only active members.
    """
    wanted = {(task.user_id, monday_of(task.created_at)): task.user for task in tasks}
    new = [
        PersonWeek(user=user, monday=monday, department_id=user.department_id)
        for (_, monday), user in sorted(wanted.items())
    ]
    PersonWeek.objects.bulk_create(new, ignore_conflicts=True)
    near = Q(user__in={user for user, _ in wanted}, monday__in={monday for _, monday in wanted})
    return {(week.user_id, week.monday): week for week in PersonWeek.objects.filter(near)}


def _gap(fact: Fact) -> Gap:
    task = fact.task
    text = " ".join(masker_for(task.conversation_id).mask(task.message).split())[:300]
    where = {"user": task.user, "department_id": task.department_id}
    return Gap(task=task, kind=fact.why_not, text=text, asked_at=task.created_at, **where)
