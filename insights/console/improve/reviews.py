"""The weekly review and the gaps. Both show employees' words, so both need a label and are audited."""

from contextlib import suppress
from functools import partial

from django import forms
from django.contrib import messages
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from agents.prompt.personal_values import masker_for
from agents.runtime.trace import trace_for_page, trace_of
from audit.admin.stale_forms import FormVersion
from audit.chain import record
from common.translation.messages import rewritten
from insights.console.base import (
    console_page,
    int_param,
    redirect_back,
    render_page,
    scope_param,
    week_context,
    week_param,
)
from insights.figures import gaps
from insights.figures.weeks import monday_of
from insights.models import Feedback, Gap, Review
from insights.review import weekly
from knowledge.inference.client import InferenceUnavailable
from knowledge.search.hybrid import MAX_QUERY_CHARACTERS, search
from permissions.models import User
from permissions.rights import REVIEW_TASKS, rights_of

PASSAGES_OFFERED = 5


class CauseForm(forms.Form):
    cause = forms.ChoiceField(label=gettext_lazy("Cause"), choices=Review.Cause.choices, widget=forms.RadioSelect)
    note = forms.CharField(label=gettext_lazy("Note"), max_length=1000, required=False)


def causes_in(some: QuerySet[Review]) -> list[tuple[str, int]]:
    counts = some.exclude(cause="").values_list("cause").annotate(times=Count("pk")).order_by("-times", "cause")
    return [(str(Review.Cause(cause).label), times) for cause, times in counts]


def _unless_reviewer(request: HttpRequest, user: User, title: str) -> HttpResponse | None:
    if REVIEW_TASKS in rights_of(user).labels:
        return None
    page = render_page(request, "no_right", title, {})
    page.status_code = 403 if request.method == "POST" else 200
    return page


@console_page(for_departments=True)
def week(request: HttpRequest, user: User) -> HttpResponse:
    scope, monday = scope_param(request, user), week_param(request, monday_of())
    if closed := _unless_reviewer(request, user, _("Weekly review")):
        return closed
    if request.method == "POST":
        if not weekly.draw(scope, monday, acting_user=user):
            messages.info(request, _("This week has no more conversations to review."))
        return redirect_back(request)
    drawn = weekly.reviews_in(scope, user).filter(monday=monday)
    rows = list(
        drawn.select_related("fact__week__department", "fact__week__user", "reviewed_by")[: 10 * weekly.EACH_WEEK]
    )
    context = {
        "scope": scope,
        "reviews": rows,
        "wanted": weekly.EACH_WEEK,
        "named": sum(bool(one.cause) for one in rows),
        "causes": causes_in(drawn),
    }
    return render_page(request, "reviews", _("Weekly review"), context | week_context(monday, monday_of()))


@console_page(for_departments=True)
def review(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    scope = scope_param(request, user)
    readable = weekly.reviews_in(scope, user)
    found = readable.select_related("task__user", "task__conversation", "fact").get(pk=pk)
    form = CauseForm(initial={"cause": found.cause, "note": found.note})
    version = FormVersion(request, form)
    if request.method == "POST" and not version.is_stale:
        if (form := CauseForm(request.POST)).is_valid():
            weekly.set_cause(found, **form.cleaned_data, acting_user=user)
        if "next" not in request.POST:
            return _keep_as_test(request, found, user)
        if form.is_valid():
            following = readable.filter(monday=found.monday, cause="").first()
            where = {"department": scope.root or "", "week": found.monday}
            return redirect(
                reverse("console:review", args=[following.pk], query=where)
                if following
                else reverse("console:reviews", query=where)
            )
    task = found.task
    traced, masker = trace_for_page(trace_of(task.pk, acting_user=user)), masker_for(task.conversation_id)
    feedback = Feedback.objects.filter(task=task).first()
    mask = partial(masker.mask, restored=True)
    context = {
        "scope": scope,
        "review": found,
        "form": form,
        "form_version": version,
        "turns": [
            [rewritten(text, mask) for text in (turn.message, turn.answer, turn.notice)]
            for turn in weekly.turns_up_to(task)
        ],
        "feedback": feedback,
        "said": weekly.masked_words(feedback) if feedback else None,
        "query": request.GET.get("query", "")[:MAX_QUERY_CHARACTERS].replace("\0", ""),
    }
    with suppress(InferenceUnavailable):
        query = str(context["query"] or task.message[:MAX_QUERY_CHARACTERS])
        context["hits"] = [] if task.command else search(query, acting_user=user, top_k=PASSAGES_OFFERED).hits
    return render_page(request, "review", _("Review"), context | traced)


def _keep_as_test(request: HttpRequest, found: Review, user: User) -> HttpResponse:
    if passage := int_param(request.POST, "passage"):
        weekly.make_golden_question(found, passage, acting_user=user)
        messages.success(request, _("It is now a golden question."))
    else:
        weekly.make_agent_case(found, acting_user=user)
        messages.success(
            request,
            _("It is now an agent evaluation. Under Agent evaluations, an administrator can add to what it expects."),
        )
    return redirect_back(request)


@console_page(for_departments=True)
def gap_list(request: HttpRequest, user: User) -> HttpResponse:
    scope = scope_param(request, user)
    if closed := _unless_reviewer(request, user, _("Gaps")):
        return closed
    if request.method == "POST":
        gaps.mark_handled(scope, int_param(request.POST, "topic") or 0, acting_user=user)
        return redirect_back(request)
    still_open = gaps.open_gaps(scope)
    kinds = [(kind, gaps.topics_of(still_open.filter(kind=kind))) for kind in Gap.Kind]
    read = [gap.pk for _kind, topics in kinds for topic in topics for gap in topic.examples]
    record("gap.review", f"department:{scope.root or 'all'}", {"tasks": read}, actor=user)
    return render_page(request, "gaps", _("Gaps"), {"scope": scope, "kinds": kinds, "days": gaps.DAYS_SHOWN})
