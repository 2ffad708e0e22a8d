"""The weekly review: drawing conversations, naming causes, and keeping a case as a test."""

import random
from datetime import date
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from agents.models import Task
from agents.prompt.personal_values import masker_for
from agents.runtime.progress import Progress
from agents.runtime.trace import reviewable_by
from audit.chain import record
from insights.evaluation.answer_matching import figures_in, mentions
from insights.figures.definitions import facts_in
from insights.figures.scope import Scope
from insights.models import AgentCase, Feedback, GoldenQuestion, Review
from knowledge.models import Chunk
from permissions.models import User

EACH_WEEK = 30
TROUBLE_WEIGHT = 8
TURNS_KEPT = 4
PHRASE_CHARACTERS = 120


def readable_by(user: User) -> QuerySet[Task]:
    return reviewable_by(user).filter(conversation__deleted_at=None)


def reviews_in(scope: Scope, user: User) -> QuerySet[Review]:
    return Review.objects.filter(scope.filter_on("fact__week__department"), task__in=readable_by(user))


@transaction.atomic
def draw(scope: Scope, monday: date, *, acting_user: User, chance: random.Random | None = None) -> int:
    """Samples conversations until the week has enough to review. Each is represented by its worst task."""
    taken = list(reviews_in(scope, acting_user).filter(monday=monday).values_list("task__conversation", flat=True))
    readable = readable_by(acting_user).exclude(conversation__in=taken)
    facts = facts_in(scope, monday, monday).filter(ended=1, task__in=readable).order_by("started_at")
    worst: dict[UUID, tuple[int, UUID]] = {}
    for task, conversation, completed, corrected in facts.values_list(
        "task", "task__conversation", "completed", "corrected"
    ):
        weight = TROUBLE_WEIGHT if corrected or not completed else 1
        if conversation not in worst or weight >= worst[conversation][0]:
            worst[conversation] = weight, task
    # Sorting by exponential random numbers, with the weight as the rate, gives a weighted sample.
    arrivals = sorted(worst.values(), key=lambda one: (chance or random).expovariate(one[0]))
    drawn = sorted(arrivals[: max(EACH_WEEK - len(taken), 0)], key=lambda one: -one[0])
    Review.objects.bulk_create(
        [Review(task_id=pk, fact_id=pk, monday=monday) for _, pk in drawn], ignore_conflicts=True
    )
    record("review.draw", f"department:{scope.root or 'all'}", {"week": monday, "drawn": len(drawn)}, actor=acting_user)
    return len(drawn)


def turns_up_to(task: Task) -> list[Task]:
    earlier = task.conversation.tasks.filter(parent=None, is_replaced=False, created_at__lt=task.created_at)
    return [*list(earlier.order_by("-created_at")[: TURNS_KEPT - 1])[::-1], task]


@transaction.atomic
def set_cause(review: Review, cause: str, note: str, *, acting_user: User) -> None:
    review.cause, review.note, review.reviewed_by = cause, note, acting_user
    review.save()
    record("review.cause", f"task:{review.task_id}", {"cause": cause}, actor=acting_user)


def masked_words(feedback: Feedback) -> list[str]:
    """Its comment and its correction."""
    masker = masker_for(feedback.task.conversation_id)
    return list(masker.mask([feedback.comment, feedback.correction], restored=True))


def _masked_message(task: Task) -> str:
    return str(masker_for(task.conversation_id).mask(task.message))


@transaction.atomic
def make_golden_question(review: Review, chunk_id: int, *, acting_user: User) -> GoldenQuestion:
    chunk = Chunk.objects.visible_to(acting_user).select_related("document").get(pk=chunk_id)
    golden, is_new = GoldenQuestion.objects.get_or_create(
        question=_masked_message(review.task)[:500],
        collection_id=chunk.document.collection_id,
        filename=chunk.document.filename,
        phrase=max(chunk.text.splitlines(), key=len).strip()[:PHRASE_CHARACTERS],
        defaults={"labelled_by": acting_user.username},
    )
    if is_new:
        record("review.keep", f"goldenquestion:{golden.pk}", {"task": review.task_id}, actor=acting_user)
    return golden


@transaction.atomic
def make_agent_case(review: Review, *, acting_user: User) -> AgentCase:
    """Its first expectations come from the cause, and from the figures in the employee's correction."""
    task = review.task
    if task.command:
        raise ValidationError(_("No model took part in this task, so there is nothing to evaluate."))
    work, correction = Progress.of(task).work, Feedback.objects.filter(task=task).values_list("correction", flat=True)
    called = list(dict.fromkeys(call.tool for call in work if call.version))
    expected = {
        "question": _masked_message(task)[:2000],
        "must_call": called if review.cause not in (Review.Cause.WRONG_TOOL, Review.Cause.NO_TOOL) else [],
        "must_not_call": called[:1] if review.cause == Review.Cause.WRONG_TOOL else [],
        "must_say": "\n".join(_new_figures(task, correction.first() or "")),
    }
    messages = [turn.message for turn in turns_up_to(task) if not turn.command]
    case, is_new = AgentCase.objects.get_or_create(user=task.user, replayed=messages, defaults=expected)
    if is_new:
        record("review.keep", f"agentcase:{case.pk}", {"task": task.pk}, actor=acting_user)
    return case


def _new_figures(task: Task, correction: str) -> list[str]:
    """“It is 10 days, not 5” names the wrong figure too."""
    masked = masker_for(task.conversation_id).mask(correction)
    return [one for one in figures_in(masked) if not mentions(task.answer, one)][:10]
