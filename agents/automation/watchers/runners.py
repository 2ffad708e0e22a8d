"""A watcher's check, and the reminder that it leads to.

No data passes from the watcher's owner to the person reminded. The reminder is a task of their own, which looks the row
up again with their rights.
"""

import hashlib
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _

from agents.automation.playbooks.expressions import as_text, filled
from agents.automation.playbooks.library import days_of
from agents.automation.playbooks.results import Results, require_success
from agents.automation.watchers.definitions import Row, Watch
from agents.conversations.tasks import TooManyTasks, start_unattended
from agents.models import Schedule, Step, Task
from agents.models.commands import ReminderCommand, RequestedCall, WatcherCommand
from agents.runtime.errors import StepFailed
from agents.runtime.lease import Lease
from agents.runtime.runners.base import Runner
from agents.runtime.runners.wording import escaped
from agents.streaming.answer import paragraphs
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


class WatcherRunner(Runner[WatcherCommand]):
    def step_without_model(self) -> Step:
        task, progress, rights = self.task, self.progress, self.rights
        if not (schedule := Schedule.objects.filter(pk=self.command.schedule, owner=task.user).first()):
            raise StepFailed("The watcher was deleted.")
        watch, days = Watch(**schedule.work), days_of(task.user)
        if not progress.steps:
            # A tool that is switched off still goes to the gateway, which says so. The watcher has not failed then.
            offer = offers_before_switches(rights, watch.tool).get(watch.tool)
            if not (offer and can_be_watched(offer)):
                raise StepFailed("No tool named {name} is available for this.", name=watch.tool)
            return Step(requests=[RequestedCall.of(watch.tool, filled(watch.arguments, days, offer.schema))])
        require_success(progress.calls)
        data, alarms = Results(task.user, rights).data_of(progress.calls[0]), {}
        for row in watch.rows_in(data):
            if watch.holds_for(row, days):
                person, key = _responsible(watch, row, task.user, rights), watch.key_of(row, data)
                alarms[_digest(f"{person.pk} {key}")] = (person, key)
        sent = _remind_once(self.lease, schedule, alarms)
        self.answer.write(_("Matching now: %(all)d. New reminders: %(new)d.") % {"all": len(alarms), "new": sent})
        return Step()


def _responsible(watch: Watch, row: Row, owner: User, rights: Rights) -> User:
    """The owner, if nobody is named, or the row's field does not name exactly one colleague who can work."""
    name = row.get(watch.responsible, watch.responsible)
    found = list(people_called(name)[:2]) if name and isinstance(name, str) and REMINDS_OTHERS in rights.labels else []
    if watch.responsible and watch.responsible not in row and len(found) != 1:
        raise StepFailed("{name} is neither a field nor one colleague whom you may notify.", name=watch.responsible)
    return found[0] if len(found) == 1 and not rights_of(found[0]).pilot.refusal else owner


def _remind_once(lease: Lease, schedule: Schedule, alarms: dict[str, tuple[User, str]]) -> int:
    """An alarm is dropped when its row no longer matches, so that the row gives a new reminder if it matches again."""
    sent = 0
    with lease.fenced():
        if not Schedule.objects.filter(pk=schedule.pk).select_for_update(no_key=True).first():
            return 0
        schedule.alarms.exclude(digest__in=alarms).delete()
        known = set(schedule.alarms.values_list("digest", flat=True))
        for digest in [one for one in alarms if one not in known][:REMINDERS_PER_CHECK]:
            person, key = alarms[digest]
            command = ReminderCommand(
                watch=schedule.work, key=_digest(key), sender=lease.user.get_full_name(), is_own=person == lease.user
            )
            with suppress(TooManyTasks):  # It is tried again at the next check.
                start_unattended(
                    schedule.name, command=command, origin=Task.Origin.COLLEAGUE, from_page=True, acting_user=person
                )
                schedule.alarms.create(digest=digest)
                sent += 1
    return sent


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


class ReminderRunner(Runner[ReminderCommand]):
    def step_without_model(self) -> Step:
        task, progress, rights = self.task, self.progress, self.rights
        watch, days, offers = Watch(**self.command.watch), days_of(task.user), offers_to(rights)
        read, is_own = offers.get(watch.tool), self.command.is_own
        # A colleague's arguments may only look something up in this person's name, never run code or send data out.
        if not progress.steps and read and can_be_watched(read) and (is_own or _is_plain(read)):
            theirs = watch.arguments if watch.their_arguments is None or is_own else watch.their_arguments
            return Step(requests=[RequestedCall.of(watch.tool, filled(theirs, days, read.schema))])
        results, row, prefilled = Results(task.user, rights), None, {}
        with suppress(StepFailed):
            if progress.calls and not progress.calls[0].error:
                data = results.data_of(progress.calls[0])
                plain = {name: list(one) if isinstance(one, list) else one for name, one in data.items()}
                rows = (one for one in watch.rows_in(plain) if _digest(watch.key_of(one, plain)) == self.command.key)
                row = next(rows, None)
            if row and (action := offers.get(watch.action)) and action.tool.effect != "read":
                self.offer_forms([action.tool])
                prefilled = filled(watch.action_arguments, days | row, action.schema)
        said = _("%(name)s set this reminder: %(message)s") % {"name": self.command.sender, "message": watch.message}
        results.record_personal_values(row)
        self.answer.write(paragraphs([escaped(" ".join(said.split())), _evidence(row)]))
        return Step(form_values=prefilled, grants=progress.grants)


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
