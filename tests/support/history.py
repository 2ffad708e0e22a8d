"""A made-up history of use in the demo company, and the admin pages that show it."""

import uuid
from datetime import timedelta

from django.contrib import admin
from django.db import connection
from django.urls import reverse

from agents.llm import budgets
from agents.models import Conversation, Exchange, Spending, Step, Task
from common.locks import job_lock
from insights.evaluation.runs import cancel, start
from insights.figures import gaps
from insights.figures.counting import collector
from insights.figures.scope import Scope
from insights.figures.weeks import WEEK, monday_of, start_of
from insights.models import Fact, Feedback, Gap, PersonWeek, Review, Run, ToolHour, ToolSymptom
from insights.review.weekly import draw
from knowledge.models import SearchInspector
from permissions.models import Department, Pilot, Role, User
from tests.support.waiting import eventually
from tools.catalogue.registry import coded_tools
from tools.models import Call, Confirmation

OK = {"status": "ok", "data": {"total": 1}, "evidence": [], "next_actions": [], "truncated": False}
EMPTY = OK | {"status": "empty", "data": None}
TOPICS = [
    "a parking permit",
    "the gym allowance",
    "visas for Brazil",
    "停车证",
    "健身补贴",
    "pets at work",
    "stock options",
]


def failed(code, message="No."):
    return EMPTY | {"status": "error", "error": {"code": code, "message": message, "retryable": False}}


class History:
    """Rows as the loop leaves them, stored together."""

    def __init__(self):
        self.rows = {kind: [] for kind in (Conversation, Task, Step, Exchange, Call, Confirmation, Feedback)}

    def add(self, row):
        self.rows[type(row)].append(row)
        return row

    def task(self, user, at, *calls, seconds=10, message="Words", conversation=None, feedback=None, **more):
        """A call is its tool, then its result and status if those are not the usual ones."""
        conversation = conversation or self.add(Conversation(user=user, title=message[:80]))
        ended = {"state": "done", "finished_at": at + timedelta(seconds=seconds), "answer": "An answer [1]."}
        ended["department"] = user.department
        task = self.add(Task(conversation=conversation, user=user, message=message, created_at=at, **ended | more))
        self.add(
            Exchange(task=task, step=0, model="Main", seconds=1, input_tokens=3000, output_tokens=200, created_at=at)
        )
        for step, (tool, *rest) in enumerate([(one,) if isinstance(one, str) else one for one in calls]):
            result = rest[0] if rest else OK
            declared, status = (
                coded_tools().get(tool),
                rest[1] if rest[1:] else "failed" if "error" in result else "succeeded",
            )
            self.add(Step(task=task, number=step, requests=[{"id": "a", "name": tool, "arguments": {}}]))
            call = Call(user=user, run=task.pk, step=step, position=0, tool=tool, status=status, result=result)
            call.version, call.effect = (declared.version, declared.effect) if declared else (0, "")
            call.created_at, call.duration_ms, call.arguments = at, 100 + 10 * step, {"query": "a"}
            self.add(call)
            if call.effect == "write":
                self.add(
                    Confirmation(call=call, preview={"action": tool}, status="approved", expires_at=at, created_at=at)
                )
        if feedback:
            self.add(Feedback(task=task, **feedback))
        return task

    def save(self):
        members = {(task.user, monday_of(task.created_at)) for task in self.rows[Task]}
        weeks = [PersonWeek(user=user, monday=day, department=user.department, is_member=True) for user, day in members]
        PersonWeek.objects.bulk_create(weeks, ignore_conflicts=True)
        for kind, rows in self.rows.items():
            stamps = [field for field in kind._meta.fields if field.name == "created_at" and kind is not Conversation]
            for field in stamps:
                field.auto_now_add = False
            try:
                kind.objects.bulk_create(rows, 2000)
            finally:
                for field in stamps:
                    field.auto_now_add = True
            rows.clear()


def count_all():
    """The stack's own collector is kept out meanwhile."""

    def counted():
        with job_lock("figures") as is_free:
            while is_free and collector.count_batch():
                pass
        return is_free

    eventually(counted, 120)


def make_up(people, tasks, chance):
    """Last week's use, with four calls to a task. Gives an administrator who may review."""
    departments, last_week = list(Department.objects.all()), monday_of() - WEEK
    staff = User.objects.bulk_create(
        User(
            username=f"p{uuid.uuid4().hex[:10]}",
            name=f"Person {n}",
            department=chance.choice(departments),
            password="x",
        )
        for n in range(people)
    )
    reads = [
        name
        for name, tool in coded_tools().items()
        if tool.effect == "read" and not (tool.steers or tool.starts_a_task)
    ]
    results = [OK, EMPTY, OK | {"counts": {}}, failed("invalid_arguments"), failed("timeout"), failed("permission")]
    history = History()
    for _ in range(tasks):
        user, at = (
            chance.choice(staff),
            start_of(last_week) + timedelta(days=chance.randrange(7), hours=chance.uniform(8, 19)),
        )
        if chance.random() < 0.05:
            history.task(user, at, *[("search_knowledge", EMPTY)] * 4, message=f"What about {chance.choice(TOPICS)}?")
            continue
        calls = [(chance.choice(reads), *chance.choices(results, [85, 7, 4, 2, 1, 1])) for _ in range(3)]
        more = {"state": "failed", "reason": "model-error"} if chance.random() < 0.03 else {}
        more |= {"feedback": {"rating": "bad", "correction": "It is 12."}} if chance.random() < 0.1 else {}
        last = "create_ticket" if chance.random() < 0.2 else chance.choice(reads)
        waited = chance.uniform(0, 300) * (last == "create_ticket")
        history.task(user, at, *calls, last, seconds=chance.uniform(5, 60) + waited, waited_seconds=waited, **more)
    history.save()
    count_all()
    Spending.objects.bulk_create(
        Spending(
            month=budgets.this_month(),
            user=one,
            department=one.department,
            model=model,
            input_tokens=90_000,
            output_tokens=6000,
            cost=chance.random(),
        )
        for one in staff
        for model in ("Main", "Fallback")
    )
    reviewer = User.objects.get(username="admin")
    reviewer.roles.add(Role.objects.get(name="Reviewer"))
    eventually(lambda: gaps.group_batch() or not Gap.objects.filter(topic=None).exists(), 120)
    draw(Scope.of(reviewer), last_week, acting_user=reviewer, chance=chance)
    return reviewer


def repeat(weeks):
    """Copies all of it into the weeks before."""
    moved = {
        name: f"{name} - back * interval '1 week'"
        for name in ("created_at", "active_at", "finished_at", "started_at", "given_at", "hour", "monday")
    }
    moved |= {name: f"md5({name} || '' || back)::uuid" for name in ("conversation_id", "task_id", "run", "call_id")}
    moved |= {"week_id": "week_id + back * 1000000", "month": "month - back * interval '1 month'"}
    with connection.cursor() as cursor:
        cursor.execute("SET session_replication_role = replica")  # Checking the keys would take minutes.
        for kind in (
            Conversation,
            Task,
            Exchange,
            Call,
            Confirmation,
            Feedback,
            PersonWeek,
            Fact,
            ToolHour,
            ToolSymptom,
            Spending,
        ):
            own = "id + back * 1000000" if kind._meta.auto_field else "md5(id || '' || back)::uuid"
            names, table = [field.column for field in kind._meta.concrete_fields], kind._meta.db_table
            values = [(moved | {"id": own}).get(name, name) for name in names]
            of_last_week = f" WHERE monday < '{monday_of()}'" * (kind is PersonWeek)
            copies = 11 if kind is Spending else weeks - 1
            cursor.execute(
                f"INSERT INTO {table} ({', '.join(names)}) SELECT {', '.join(values)} "
                f"FROM generate_series({copies}, 1, -1) back, {table}{of_last_week} ON CONFLICT DO NOTHING"
            )
        cursor.execute(
            "INSERT INTO audit_event SELECT 1000000 + row_number() OVER (), created_at, username, 'call.' || status, "
            "'call:' || call.id, '', '' FROM tools_call call JOIN permissions_user person ON person.id = user_id"
        )
        cursor.execute("INSERT INTO audit_payload SELECT number, '{}' FROM audit_event WHERE number > 1000000")


def admin_pages(reviewer):
    """By name: each list, each kind's first row, the console, and the filters on the long lists."""
    pages = {}
    for kind in admin.site._registry:
        name = f"admin:{kind._meta.app_label}_{kind._meta.model_name}"
        pages[f"{kind.__name__} list"] = reverse(f"{name}_changelist")
        if kind is not SearchInspector and (row := kind.objects.order_by("pk").first()):
            pages[kind.__name__] = reverse(f"{name}_change", args=[row.pk])
    person, week = Fact.objects.earliest("started_at").week.user, f"week={monday_of() - WEEK}"
    for query in (
        *(
            "agents/task/?state__exact=failed",
            "agents/task/?reason__exact=expired",
            f"agents/task/?q={person.username}",
        ),
        *(
            "agents/task/?state__exact=running",
            f"agents/exchange/?q={person.username}",
            f"tools/call/?q={person.username}",
        ),
        *("tools/call/?status__exact=unknown", "tools/call/?tool=send_mail", "tools/call/?effect=draft"),
        *(
            "tools/confirmation/?status__exact=pending",
            "audit/event/?action=demo.load",
            f"audit/event/?q={person.username}",
        ),
        *(f"agents/conversation/?q={person.username}", "insights/feedback/?rating__exact=good"),
        f"permissions/user/{person.pk}/erase/",
    ):
        pages[query.replace(person.username, "NAME").replace(str(person.pk), "N")] = f"/admin/{query}"
    run = Run.objects.first() or start(Run.Kind.SEARCH, acting_user=reviewer)
    cancel(run, acting_user=reviewer)
    sales = Pilot.objects.get(department__name="Sales").department_id
    console = {
        "dashboard": f"dashboard/?{week}",
        "dashboard of a department": f"dashboard/?{week}&department={sales}",
        "tasks": f"dashboard/tasks/?{week}&misses=1",
        "slow tasks": f"dashboard/tasks/?{week}&figure=time&misses=1&from={monday_of() - 4 * WEEK}",
        "members": f"dashboard/tasks/?{week}&figure=active",
        "report": "report/",
        "reviews": f"review/?{week}",
        "review": f"review/{Review.objects.first().pk}/",
        "tools": "tools/",
        "tools in four weeks": "tools/?days=28",
        "tool": "tools/search_knowledge/?days=28",
        "playground": "playground/?tool=search_knowledge",
        "run": f"evaluations/{run.pk}/",
        "access": "access/?person=east&tool=search_orders&field=sales.cost&document=discount",
        **{name: f"{name}/" for name in ("gaps", "cost", "evaluations", "switches", "setup", "import")},
    }
    return pages | {f"console: {name}": f"/admin/console/{path}" for name, path in console.items()}
