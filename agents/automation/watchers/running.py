"""A watcher's check, and the reminder that it leads to.

No data passes from the watcher's owner to the person reminded. The reminder is a task of their own, which looks the row
up again with their rights.
"""

import hashlib
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _

from agents.automation.playbooks.library import days_of
from agents.automation.playbooks.results import Results, require_success
from agents.automation.playbooks.values import as_text, filled
from agents.automation.watchers.definitions import Row, Watch
from agents.conversations.tasks import TooManyTasks, start_unattended
from agents.models import Schedule, Step, Task
from agents.runtime.direct_mode import escaped, offer_forms, request_for
from agents.runtime.errors import Stopped
from agents.runtime.lease import Lease
from agents.runtime.progress import Progress
from agents.streaming.answer_stream import AnswerStream, joined
from common.translation.sentences import label
from permissions.directory.names import start_of
from permissions.directory.people import people_called
from permissions.models import User
from permissions.rights import Rights, rights_of
from tools.catalogue.registry import Offer, offers_before_switches, offers_to

REMINDERS_PER_CHECK = 20
REMINDS_OTHERS = "colleagues.notify"


def can_be_watched(offer: Offer | None) -> bool:
    return bool(offer and offer.tool.effect == "read" and not (offer.tool.starts_a_task or offer.tool.steers))


def watch_turn(lease: Lease, progress: Progress, rights: Rights, stream: AnswerStream) -> Step:
    task = progress.task
    assert task.command
    if not (schedule := Schedule.objects.filter(pk=task.command["watch"], owner=task.user).first()):
        raise Stopped("The watcher was deleted.")
    watch, days = Watch(**schedule.work), days_of(task.user)
    if not progress.steps:
        # One that is only switched off goes to the gateway, which says so. That is no failure of the watcher.
        if not (offer := offers_before_switches(rights, watch.tool).get(watch.tool)) or not can_be_watched(offer):
            raise Stopped(f"No tool named {watch.tool} is available for this.")
        return Step(requests=[request_for(watch.tool, filled(watch.arguments, days, offer.schema))])
    require_success(progress.calls)
    data, alarms = Results(task.user, rights).data_of(progress.calls[0]), {}
    for row in watch.rows_in(data):
        if watch.holds_for(row, days):
            person, key = _responsible(watch, row, task.user, rights), watch.key_of(row, data)
            alarms[hashlib.sha256(f"{person.pk} {key}".encode()).hexdigest()] = (person, key)
    sent = _remind_once(lease, schedule, alarms)
    stream.write(_("Matching now: %(all)d. New reminders: %(new)d.") % {"all": len(alarms), "new": sent})
    return Step()


def _responsible(watch: Watch, row: Row, owner: User, rights: Rights) -> User:
    """The owner, if nobody is named, or the row's field does not name exactly one colleague who can work."""
    name = row.get(watch.responsible, watch.responsible)
    found = list(people_called(name)[:2]) if name and isinstance(name, str) and REMINDS_OTHERS in rights.labels else []
    if watch.responsible and watch.responsible not in row and len(found) != 1:
        raise Stopped(f"{watch.responsible} is neither a field nor one colleague whom you may notify.")
    return found[0] if len(found) == 1 and not rights_of(found[0]).pilot.refusal else owner


def _remind_once(lease: Lease, schedule: Schedule, alarms: dict[str, tuple[User, str]]) -> int:
    """An alarm is dropped when its row no longer matches, so that a second crossing is news again."""
    sent = 0
    with lease.fenced():
        if not Schedule.objects.filter(pk=schedule.pk).select_for_update(no_key=True).first():
            return 0
        schedule.alarms.exclude(digest__in=alarms).delete()
        known = set(schedule.alarms.values_list("digest", flat=True))
        for digest in [one for one in alarms if one not in known][:REMINDERS_PER_CHECK]:
            person, key = alarms[digest]
            command = {"reminder": schedule.work, "key": _hidden(key), "from": lease.user.get_full_name()}
            with suppress(TooManyTasks):  # It is tried again at the next check.
                start_unattended(
                    schedule.name,
                    thread=None,
                    command=command | {"is_own": person == lease.user},
                    origin=Task.Origin.COLLEAGUE,
                    from_page=True,
                    acting_user=person,
                )
                schedule.alarms.create(digest=digest)
                sent += 1
    return sent


def _hidden(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def reminder_turn(lease: Lease, progress: Progress, rights: Rights, stream: AnswerStream) -> Step:
    task = progress.task
    assert task.command
    watch, days, offers = Watch(**task.command["reminder"]), days_of(task.user), offers_to(rights)
    read = offers.get(watch.tool)
    # A colleague's arguments may only look something up: they run no code, and send nothing out, in this person's name.
    if not progress.steps and read and can_be_watched(read) and (task.command["is_own"] or _is_plain(read)):
        theirs = watch.arguments if watch.their_arguments is None or task.command["is_own"] else watch.their_arguments
        return Step(requests=[request_for(watch.tool, filled(theirs, days, read.schema))])
    results, row, prefilled = Results(task.user, rights), None, {}
    with suppress(Stopped):
        if progress.calls and not progress.calls[0].error:
            data = results.data_of(progress.calls[0])
            plain = {name: list(one) if isinstance(one, list) else one for name, one in data.items()}
            rows = (one for one in watch.rows_in(plain) if _hidden(watch.key_of(one, plain)) == task.command["key"])
            row = next(rows, None)
        if row and (action := offers.get(watch.action)) and action.tool.effect != "read":
            offer_forms(lease, [action.tool])
            prefilled = filled(watch.action_arguments, days | row, action.schema)
    said = _("%(name)s set this reminder: %(message)s") % {"name": task.command["from"], "message": watch.message}
    results.keep_masking(row)
    stream.write(joined([escaped(" ".join(said.split())), _evidence(row)]))
    return Step(carry={"prefilled": prefilled}, grants=sorted(progress.grants))


def _is_plain(offer: Offer) -> bool:
    return not (offer.tool.sends_out or offer.tool.shaped)


def _evidence(row: dict[str, Any] | None) -> str:
    if not row:
        return _("The record behind it cannot be looked up with your rights.")
    shown = (
        (name, " ".join(as_text(value).split()))
        for name, value in row.items()
        if value not in (None, "") and not isinstance(value, list)
    )
    return "\n".join(f"- {escaped(label(name))}: {escaped(start_of(text, 300))}" for name, text in shown)
