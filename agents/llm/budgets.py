"""A pilot's monthly budget: it warns, and then stops the model."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet, Sum
from django.utils import timezone

from agents.llm.base import ModelError
from agents.models import Exchange, Spending
from audit.chain import record
from common.translation.messages import Message
from permissions.directory.departments import Tree
from permissions.models import Pilot, User
from permissions.rights import Rights
from tools import notices

WARN_AT_PERCENT = 80
COST_PAGE = "/admin/console/cost/"
USED_UP = Message("Your department's budget for this month is used up. An administrator can raise it.")

_SPEND = """
INSERT INTO agents_spending AS so_far (month, user_id, department_id, model, input_tokens, output_tokens, cost)
VALUES (%s, %s, %s, %s, %s, %s, %s)
ON CONFLICT ON CONSTRAINT one_spending DO UPDATE SET input_tokens = so_far.input_tokens + excluded.input_tokens,
    output_tokens = so_far.output_tokens + excluded.output_tokens, cost = so_far.cost + excluded.cost
"""


@dataclass
class Budget:
    pilot: Pilot
    cost: Decimal = Decimal()
    tokens: int = 0

    @property
    def percent(self) -> int:
        """How much is used of whichever limit, cost or tokens, is nearer."""
        limits = ((self.cost, self.pilot.monthly_cost), (self.tokens, self.pilot.monthly_tokens))
        return max(int(Decimal(used) * 100 / limit) if limit else 100 for used, limit in limits if limit is not None)

    @property
    def is_near(self) -> bool:
        return self.percent >= WARN_AT_PERCENT

    @property
    def is_used_up(self) -> bool:
        return self.percent >= 100


def this_month() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone()).replace(day=1)


def budgets_of(pilots: QuerySet[Pilot], month: date) -> list[Budget]:
    """A pilot's budget covers its department and all departments below it."""
    limited = pilots.exclude(monthly_cost=None, monthly_tokens=None).select_related("department")
    if not (found := {pilot.department_id: Budget(pilot) for pilot in limited}):
        return []
    spent, tree = Spending.objects.filter(month=month).values_list("department"), Tree()
    for department, cost, tokens in spent.annotate(Sum("cost"), tokens=Sum(F("input_tokens") + F("output_tokens"))):
        for budget in filter(None, map(found.get, (*tree.lineage(department), None))):
            budget.cost, budget.tokens = budget.cost + cost, budget.tokens + tokens
    return list(found.values())


def _check_budgets(rights: Rights) -> list[Budget]:
    if not rights.has_budget:
        return []
    above = Pilot.objects.filter(Q(department__in=rights.department_ids) | Q(department=None))
    found = budgets_of(above, this_month())
    for budget in found:
        if budget.is_near:
            _warn_once(budget.pilot, is_used_up=budget.is_used_up)
    return found


def require_budget(rights: Rights) -> None:
    if any(budget.is_used_up for budget in _check_budgets(rights)):
        raise ModelError(USED_UP)


def store_and_charge(exchange: Exchange, rights: Rights) -> None:
    spender = (this_month(), exchange.task.user_id, next(iter(rights.department_ids), None))
    spent = (exchange.model, exchange.input_tokens, exchange.output_tokens, exchange.cost)
    with transaction.atomic(), connection.cursor() as cursor:
        exchange.save()
        cursor.execute(_SPEND, [*spender, *spent])
    _check_budgets(rights)


@transaction.atomic
def _warn_once(pilot: Pilot, *, is_used_up: bool) -> None:
    warning = f"{this_month()} {pilot.monthly_cost} {pilot.monthly_tokens} {is_used_up}"
    if not Pilot.objects.filter(pk=pilot.pk).exclude(last_warning=warning).update(last_warning=warning):
        return
    if is_used_up:
        text = Message("The pilot “{name}” has used up this month's budget, so its model is stopped.", name=pilot)
    else:
        text = Message(
            "The pilot “{name}” has used {share} of this month's budget.", name=pilot, share=f"{WARN_AT_PERCENT}%"
        )
    in_charge = Q(is_superuser=True) | Q(administers__in=Tree().lineage(pilot.department_id))
    for person in User.objects.filter(in_charge, is_active=True):
        notices.notify(person, text, COST_PAGE)
    record("pilot.budget", f"pilot:{pilot.pk}", {"is_used_up": is_used_up}, actor=None)
