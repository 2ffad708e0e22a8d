"""The calendar tools. Their work is imported on first use, since the iCalendar libraries are slow to load."""

from functools import partial

from common.translation.messages import Message
from tools.builtin.calendar.inputs import EventChange, EventChoice, EventQuery, FreeTimeQuery, NewEvent
from tools.builtin.calendar.outputs import CancelledEvent, Events, FreeTime, SavedEvent
from tools.builtin.calendar.system import CALENDAR
from tools.plugin import Context, Preview, Result, tool

calendar_tool = partial(tool, group="calendar", version=1, system=CALENDAR)
KEEPS_THE_PAST = Message("A series' past occurrences stay as they were, unless include_past is given.")


@calendar_tool(
    title="List events",
    worded=("repeats", "status", "warning"),
    suggestion="What is on my calendar this week?",
    use_when="someone asks what is in their calendar, or an event's id is needed.",
    not_for="finding a time to meet (find_free_time).",
    cannot="show colleagues' events.",
    aliases=("my calendar", "agenda", "what meetings do I have", "查看日程", "我的会议", "日历安排"),
    label="calendar.read",
    effect="read",
    outside=True,
    if_empty="No event matches on those days. Try other days or fewer words.",
)
def list_events(arguments: EventQuery, context: Context) -> Result[Events]:
    """Lists the person's calendar events in order, one row for each occurrence."""
    from tools.builtin.calendar.listing import list_occurrences

    return list_occurrences(arguments, context)


@calendar_tool(
    title="Find free time",
    worded=("warning",),
    suggestion="When am I free for an hour tomorrow?",
    use_when="someone wants a time that suits them, or them and colleagues.",
    cannot="book the time, say what colleagues are doing, or know public holidays.",
    aliases=("when am I free", "find a meeting slot", "availability", "查空闲时间", "什么时候有空", "约时间"),
    label="calendar.read",
    effect="read",
)
def find_free_time(arguments: FreeTimeQuery, context: Context) -> Result[FreeTime]:
    """Finds the coming gaps in working hours, and names anyone whose calendar it could not check."""
    from tools.builtin.calendar.free_time import free_time

    return free_time(arguments, context)


def preview_creation(arguments: NewEvent, context: Context) -> Preview:
    from tools.builtin.calendar.writes.creating import Creation

    return Creation(arguments, context).preview()


@calendar_tool(
    title="Create an event",
    worded=("when", "repeats", "notice", "outcome"),
    use_when="someone asks to schedule a meeting or block time.",
    not_for="moving an event (update_event).",
    cannot="book a room or check for clashes.",
    aliases=("schedule a meeting", "add to calendar", "创建日程", "安排会议", "新建会议"),
    label="calendar.write",
    effect="write",
    preview=preview_creation,
    idempotent=True,
)
def create_event(arguments: NewEvent, context: Context) -> Result[SavedEvent]:
    """Adds a single or repeating event to the person's calendar."""
    from tools.builtin.calendar.writes.creating import Creation

    return Creation(arguments, context).execute()


def preview_update(arguments: EventChange, context: Context) -> Preview:
    from tools.builtin.calendar.writes.updating import Update

    return Update(arguments, context).preview()


def reconcile_update(arguments: EventChange, context: Context) -> Result[SavedEvent] | None:
    from tools.builtin.calendar.writes.updating import find_update

    return find_update(arguments, context)


@calendar_tool(
    title="Change an event",
    worded=("when", "repeats", "notice", "outcome"),
    use_when="someone asks to move or edit a meeting, or to add or remove attendees.",
    cannot="change how often it repeats, or an event that someone else organizes.",
    aliases=("move a meeting", "reschedule", "add an attendee", "修改日程", "会议改期", "改时间", "添加参会人"),
    label="calendar.write",
    effect="write",
    outside=True,
    preview=preview_update,
    reconcile=reconcile_update,
    version=2,
    changes={2: KEEPS_THE_PAST},
)
def update_event(arguments: EventChange, context: Context) -> Result[SavedEvent]:
    """Changes only the fields given. For a series, give this occurrence's new time, and the rest move alike."""
    from tools.builtin.calendar.writes.updating import Update

    return Update(arguments, context).execute()


def preview_cancellation(arguments: EventChoice, context: Context) -> Preview:
    from tools.builtin.calendar.writes.cancelling import Cancellation

    return Cancellation(arguments, context).preview()


def reconcile_cancellation(arguments: EventChoice, context: Context) -> Result[CancelledEvent] | None:
    from tools.builtin.calendar.writes.cancelling import find_cancellation

    return find_cancellation(arguments, context)


@calendar_tool(
    title="Cancel an event",
    worded=("when", "repeats", "notice", "outcome"),
    use_when="someone asks to call off a meeting or take it out of their calendar.",
    not_for="moving an event (update_event).",
    cannot="call off for others a meeting that someone else organizes.",
    aliases=("cancel a meeting", "delete an event", "取消会议", "删除日程"),
    label="calendar.write",
    effect="write",
    outside=True,
    preview=preview_cancellation,
    reconcile=reconcile_cancellation,
    version=2,
    changes={2: KEEPS_THE_PAST},
)
def cancel_event(arguments: EventChoice, context: Context) -> Result[CancelledEvent]:
    """Removes an event, one occurrence or a whole series from the person's calendar."""
    from tools.builtin.calendar.writes.cancelling import Cancellation

    return Cancellation(arguments, context).execute()
