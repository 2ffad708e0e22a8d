"""A pilot's monthly budget: it warns, and then stops the model."""

from datetime import date
from decimal import Decimal

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet, Sum
from django.utils import timezone

from agents.llm.base import ModelError
from agents.models import Exchange, Spending
from audit.chain import record
from permissions.models import Pilot, User
from permissions.rights import Rights
from permissions.tree import Tree
from tools import notices

WARN_AT_PERCENT = 80
COST_PAGE = "/admin/console/cost/"

_SPEND = """
INSERT INTO agents_spending AS so_far
    (month, pilot_id, user_id, department_id, model, input_tokens, output_tokens, cost)
VALUES (%s, %s, %s, %s, %s, %s, %s, %s)
ON CONFLICT ON CONSTRAINT one_spending DO UPDATE SET input_tokens = so_far.input_tokens + excluded.input_tokens,
    output_tokens = so_far.output_tokens + excluded.output_tokens, cost = so_far.cost + excluded.cost
"""


def this_month() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone()).replace(day=1)


def percent_used(pilots: QuerySet[Pilot], month: date) -> dict[Pilot, int]:
    """Of whichever limit is nearer, for those that have one."""
    limited = list(pilots.exclude(monthly_cost=None, monthly_tokens=None).select_related("department"))
    spending = Spending.objects.filter(month=month, pilot__in=[one.pk for one in limited]).values_list("pilot")
    sums = spending.annotate(Sum("cost"), tokens=Sum(F("input_tokens") + F("output_tokens")))
    spent = {pk: used for pk, *used in sums.values_list("pilot", "cost__sum", "tokens")}
    return {
        pilot: max(
            int(Decimal(used) * 100 / limit) if limit else 100
            for used, limit in zip(spent.get(pilot.pk, (0, 0)), (pilot.monthly_cost, pilot.monthly_tokens), strict=True)
            if limit is not None
        )
        for pilot in limited
    }


def _of_own_pilot(rights: Rights) -> dict[Pilot, int]:
    own = Pilot.objects.filter(pk=rights.pilot.pilot_id or 0)
    return percent_used(own, this_month()) if rights.pilot.has_budget else {}


def require_some_left(rights: Rights) -> None:
    if any(percent >= 100 for percent in _of_own_pilot(rights).values()):
        raise ModelError("Your department's budget for this month is used up. An administrator can raise it.")


def spend(exchange: Exchange, rights: Rights) -> None:
    spender = [this_month(), rights.pilot.pilot_id, exchange.task.user_id, next(iter(rights.department_ids), None)]
    with connection.cursor() as cursor:
        cursor.execute(_SPEND, [*spender, exchange.model, exchange.input_tokens, exchange.output_tokens, exchange.cost])
    for pilot, percent in _of_own_pilot(rights).items():
        if percent >= WARN_AT_PERCENT:
            _warn_once(pilot, is_used_up=percent >= 100)


@transaction.atomic
def _warn_once(pilot: Pilot, *, is_used_up: bool) -> None:
    warning = f"{this_month()} {pilot.monthly_cost} {pilot.monthly_tokens} {is_used_up}"
    if not Pilot.objects.filter(pk=pilot.pk).exclude(last_warning=warning).update(last_warning=warning):
        return
    if is_used_up:
        text = f"The pilot “{pilot}” has used up this month's budget, so its model is stopped."
    else:
        text = f"The pilot “{pilot}” has used {WARN_AT_PERCENT}% of this month's budget."
    in_charge = Q(is_superuser=True) | Q(administers__in=Tree().line(pilot.department_id))
    for person in User.objects.filter(in_charge, is_active=True):
        notices.tell(person, text, COST_PAGE)
    record("pilot.budget", f"pilot:{pilot.pk}", {"is_used_up": is_used_up}, actor=None)
