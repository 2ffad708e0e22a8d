"""Making a schedule or a watcher is a write, so that it is confirmed on a card like any other."""

from functools import partial
from itertools import islice
from typing import Any, Self
from zoneinfo import ZoneInfo

from django.utils import timezone
from pydantic import BaseModel, Field, model_validator

from agents.automation.playbooks import library
from agents.automation.playbooks.definitions import check_call, require_names
from agents.automation.playbooks.expressions import DAY_NAMES, Condition, paths_in
from agents.automation.schedules.recurrence import Recurrence
from agents.automation.watchers.definitions import Watch
from agents.models import Schedule
from agents.models.playbooks import USE_SCHEDULES
from agents.runtime.errors import StepFailed
from common.translation.messages import Message, join, weekday
from permissions.directory.names import start_of
from tools.catalogue.registry import offers_to
from tools.plugin import Context, Preview, Result, ToolError, tool
from tools.plugin.outputs import Wording

MAX_SCHEDULES = 50
schedule_tool = partial(tool, group="automation", version=1, label=USE_SCHEDULES, effect="write", idempotent=True)


class NewSchedule(Recurrence):
    playbook: str = Field("", max_length=80, description="Its name, from list_playbooks.")
    inputs: dict[str, Any] = Field({}, description="Values for its inputs.")
    request: str = Field("", max_length=2000, description="Or a request for WorkMate, in words that stand alone.")

    @model_validator(mode="after")
    def _has_one_thing_to_do(self) -> Self:
        if bool(self.playbook) == bool(self.request) or (self.inputs and self.request):
            raise ValueError(Message("give either a playbook and its inputs, or a request"))
        return self


class NewWatcher(Recurrence, Watch):
    pass


class Times(BaseModel):
    next_runs: Wording
    time_zone: str


class Scheduled(Times):
    name: str


def _times(recurrence: dict[str, Any]) -> Times:
    zone, times = ZoneInfo(recurrence["time_zone"]), Recurrence(**recurrence).times_after(timezone.now())
    runs = []
    for at in (one.astimezone(zone) for one in islice(times, 3)):
        runs.append(Message("{weekday} {time}", weekday=weekday(at), time=f"{at:%Y-%m-%d %H:%M}"))
    return Times(next_runs=join("\n", runs), time_zone=zone.key)


def _unsaved(given: Recurrence, context: Context, **fields: Any) -> Schedule:
    if context.user.schedules.exclude(pk=context.idempotency_key).count() >= MAX_SCHEDULES:
        raise ToolError.argument(
            "You can have at most {count} schedules.", "Delete one on the Automation page.", count=MAX_SCHEDULES
        )
    same = {"owner": context.user, "recurrence": given.to_stored(context.zone), **fields}
    if Schedule.objects.filter(**same).exclude(pk=context.idempotency_key).exists():
        raise ToolError.argument("You already have exactly this schedule.", "It is on the Automation page.")
    return Schedule(pk=context.idempotency_key, **same)


def _personal_in(words: Any, context: Context) -> dict[str, list[str]]:
    """The schedule's runs have a conversation of their own, which must know to mask these values too."""
    masks = context.masks()
    masks.mask(words)
    return {"personal": sorted(masks.values.values())} if masks.values else {}


def _saved(schedule: Schedule) -> Result[Scheduled]:
    schedule.next_at = schedule.next_at or next(Recurrence(**schedule.recurrence).times_after(timezone.now()))
    Schedule.objects.bulk_create([schedule], ignore_conflicts=True)
    return Result(Scheduled(name=schedule.name, **dict(_times(schedule.recurrence))))


def _preview(schedule: Schedule, action: str, *affects: str) -> Preview:
    note = Message("Pause or delete it on the Automation page.")
    return Preview(
        action=action, affects=[*affects], reversible=True, undo_note=note, after=_times(schedule.recurrence)
    )


def _schedule(given: NewSchedule, context: Context) -> Schedule:
    work: dict[str, Any]
    if given.request:
        name = start_of(" ".join(given.request.split()), 80)
        work = {"request": given.request} | _personal_in(given.request, context)
        return _unsaved(given, context, kind=Schedule.Kind.REQUEST, name=name, work=work)
    playbook = library.named(given.playbook, context.user)
    library.command_for(playbook, given.inputs, context.user)
    work = {"version": playbook.version, "inputs": given.inputs} | _personal_in(given.inputs, context)
    return _unsaved(given, context, kind=Schedule.Kind.PLAYBOOK, name=playbook.name, playbook=playbook, work=work)


def preview_schedule(arguments: NewSchedule, context: Context) -> Preview:
    schedule = _schedule(arguments, context)
    affects = [
        Message("It runs with the rights that you have at the time."),
        Message("A write waits for a card or a standing approval."),
    ]
    if schedule.playbook and schedule.playbook.owner != context.user:
        affects.append(
            Message("It keeps to version {version} of your colleague's playbook.", version=schedule.playbook.version)
        )
    return _preview(schedule, Message("Schedule “{name}”", name=schedule.name), *affects)


@schedule_tool(
    title="Set a schedule",
    worded=("next_runs",),
    use_when="someone wants a playbook or a request to run regularly, as in “every weekday at nine”.",
    not_for="meetings (create_event), or a reminder when something happens (create_watcher).",
    cannot="run just once, skip public holidays, or approve the writes of its runs.",
    aliases=("every morning", "recurring report", "run daily", "定时", "每天早上", "定期执行"),
    preview=preview_schedule,
)
def create_schedule(arguments: NewSchedule, context: Context) -> Result[Scheduled]:
    """Runs a playbook or a request at set times."""
    return _saved(_schedule(arguments, context))


def _watcher(given: NewWatcher, context: Context) -> Schedule:
    from agents.automation.watchers.runners import REMINDS_OTHERS, can_be_watched

    offers = offers_to(context.rights)
    try:
        for arguments in (given.arguments, given.their_arguments or given.arguments):
            check_call(given.tool, arguments, offers)
            require_names(paths_in(arguments), {*DAY_NAMES})
        for condition in given.only_if:
            Condition.read(condition)
    except StepFailed as error:
        raise ToolError.argument(str(error)) from None
    if not can_be_watched(offers[given.tool]):
        raise ToolError.argument("Only a read can be watched.")
    if (action := offers.get(given.action)) and action.tool.effect == "read":
        raise ToolError.argument("The proposed action must be a draft or a write.")
    if given.responsible and REMINDS_OTHERS not in context.rights.labels:
        raise ToolError.permission("You may not notify colleagues.", "Leave out who is responsible.")
    work = given.model_dump(mode="json", include=set(Watch.model_fields), exclude_defaults=True)
    watcher = _unsaved(given, context, kind=Schedule.Kind.WATCHER, name=given.name, work=work)
    watcher.next_at = timezone.now()
    return watcher


def preview_watcher(arguments: NewWatcher, context: Context) -> Preview:
    affects = [
        Message("It checks now, and then at these times."),
        Message("You get one reminder for each match, and another only if it clears and comes back."),
    ]
    if arguments.responsible:
        affects.append(Message("Whoever is responsible gets your message, and only the evidence that they may see."))
    return _preview(_watcher(arguments, context), Message("Watch “{name}”", name=arguments.name), *affects)


@schedule_tool(
    title="Set a watcher",
    worded=("next_runs",),
    use_when="someone wants a reminder when a figure crosses a threshold, or something has waited too long.",
    cannot="change anything itself, or check more often than hourly.",
    aliases=("alert me when", "tell me if", "stalled", "overdue reminder", "预警", "超过就提醒", "催办"),
    preview=preview_watcher,
)
def create_watcher(arguments: NewWatcher, context: Context) -> Result[Scheduled]:
    """Repeats a read, and reminds the responsible person once of each row that meets the conditions."""
    return _saved(_watcher(arguments, context))
