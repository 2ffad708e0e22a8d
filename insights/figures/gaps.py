"""Gaps are the requests that WorkMate had no document or tool for. They are grouped by meaning."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np
from django.conf import settings
from django.db import transaction
from django.db.models import Count, F, Max, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from audit.chain import record
from audit.erasing import record_clean_up
from common.locks import job_lock
from insights.figures.scope import Scope
from insights.models import Gap, GapTopic
from knowledge.inference import client as inference
from permissions.models import User

DAYS_SHOWN = 30
SAME_MEANING = 0.75  # Cosine, chosen for the default embedder.
GROUPED_AT_ONCE = 200
TOPICS_SHOWN, EXAMPLES_SHOWN = 25, 3


def _shown_since() -> datetime:
    return timezone.now() - timedelta(DAYS_SHOWN)


def group_batch() -> None:
    """Puts each new gap into the most similar recent topic of its kind, or starts a topic for it."""
    with job_lock("gaps") as is_free:
        recent = Gap.objects.filter(topic=None, asked_at__gte=_shown_since()).order_by("asked_at")
        if not (is_free and (gaps := list(recent[:GROUPED_AT_ONCE]))):
            return
        vectors = inference.embed([re.sub(r"\[[A-Z]+_\w+\]", "", gap.text) or "-" for gap in gaps], bulk=True)
        of_this_model = GapTopic.objects.filter(embedder=settings.EMBEDDING_MODEL, last_asked_at__gte=_shown_since())
        topics = list(of_this_model)
        sums = np.zeros((len(topics) + len(gaps), vectors.shape[1]), np.float32)
        for place, topic in enumerate(topics):
            sums[place] = np.frombuffer(topic.vector, np.float32)
        for gap, vector in zip(gaps, vectors, strict=True):
            known = sums[: len(topics)]
            similarity = known @ vector / np.linalg.norm(known, axis=1) * [one.kind == gap.kind for one in topics]
            place = int(similarity.argmax()) if similarity.max(initial=0) >= SAME_MEANING else len(topics)
            if place == len(topics):
                topics.append(GapTopic(kind=gap.kind, embedder=settings.EMBEDDING_MODEL))
            sums[place] += vector
            topics[place].vector, topics[place].last_asked_at = sums[place].tobytes(), gap.asked_at
            with transaction.atomic():
                topics[place].save()
                Gap.objects.filter(pk=gap.pk).update(topic=topics[place])


@transaction.atomic
def delete_old() -> None:
    """A topic's vector reveals what was asked, so the topic is deleted with its last gap."""
    before = _shown_since()
    count, _ = Gap.objects.filter(asked_at__lt=before).delete()
    topics, _ = GapTopic.objects.filter(gaps=None).delete()
    record_clean_up("gaps", count, before)
    record_clean_up("topics of gaps", topics, before)


@dataclass(frozen=True)
class Topic:
    pk: int
    times: int
    people: int
    last_asked_at: datetime
    examples: list[Gap]


def open_gaps(scope: Scope) -> QuerySet[Gap]:
    recent = Gap.objects.filter(scope.filter_on("department"), is_handled=False, asked_at__gte=_shown_since())
    return recent.filter(task__conversation__deleted_at=None)


def topics_of(gaps: QuerySet[Gap]) -> list[Topic]:
    """The topics that the most people asked about."""
    grouped = gaps.exclude(topic=None).values_list("topic")
    counted = grouped.annotate(times=Count("pk"), people=Count("user", distinct=True), last=Max("asked_at"))
    leading = list(counted.order_by("-people", "-times", "-last")[:TOPICS_SHOWN])
    ranked = gaps.annotate(place=Window(RowNumber(), partition_by="topic", order_by=F("asked_at").desc()))
    examples: dict[int | None, dict[str, Gap]] = defaultdict(dict)
    for gap in ranked.filter(topic__in=[row[0] for row in leading], place__lte=EXAMPLES_SHOWN):
        examples[gap.topic_id].setdefault(gap.text.casefold(), gap)
    return [Topic(pk, times, people, last, [*examples[pk].values()]) for pk, times, people, last in leading]


@transaction.atomic
def mark_handled(scope: Scope, topic: int, *, acting_user: User) -> None:
    """The topic comes back if someone runs into the same gap again."""
    count = Gap.objects.filter(scope.filter_on("department"), topic=topic).update(is_handled=True)
    record("gap.handle", f"gaptopic:{topic}", {"requests": count}, actor=acting_user)
