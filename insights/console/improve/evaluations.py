"""Starting evaluations, and following them."""

from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from insights.console.base import console_page, redirect_back, render_page
from insights.evaluation.runs import PASSAGES_READ, Comparison, cancel, start
from insights.models import AgentCase, GoldenQuestion, Run
from permissions.models import User
from permissions.rights import REVIEW_TASKS, rights_of

RUNS_SHOWN = 20


@console_page()
def runs(request: HttpRequest, user: User) -> HttpResponse:
    if request.method == "POST":
        if request.POST.get("kind") not in Run.Kind.values:
            raise Http404
        return redirect("console:run", start(request.POST["kind"], acting_user=user).pk)
    latest = Run.objects.filter(pk__in=Run.objects.all()[:RUNS_SHOWN]).select_related("started_by").order_by("-pk")
    context = {
        "runs": latest.annotate(cases=Count("outcomes"), passed=Count("outcomes", filter=Q(outcomes__passed=True))),
        "golden": GoldenQuestion.objects.count(),
        "cases": AgentCase.objects.visible_to(user).count(),
        "passages": PASSAGES_READ,
    }
    return render_page(request, "runs", _("Evaluations"), context)


@console_page()
def run(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    found = Run.objects.get(pk=pk)
    if request.method == "POST":
        cancel(found, acting_user=user)
        return redirect_back(request)
    compared = Comparison.of(found, user)
    groups = {
        _("Passed before, fails now"): compared.broken,
        _("Failed before, passes now"): compared.fixed,
        _("Other failures") if compared.previous else _("Failures"): compared.failing,
    }
    page = render_page(
        request,
        "run",
        _("Evaluation %d") % pk,
        {"run": found, "compared": compared, "groups": groups, "may_review": REVIEW_TASKS in rights_of(user).labels},
    )
    if not found.finished_at:
        page["Refresh"] = "2"
    return page
