from common.translation.messages import Message, join
from tools.builtin.calendar.caldav.server import Server
from tools.builtin.calendar.events.history import History
from tools.builtin.calendar.events.series import Series, address_of, slot_of, values_of
from tools.builtin.calendar.inputs import EventChoice
from tools.builtin.calendar.outputs import CancelledEvent
from tools.builtin.calendar.wording import card_of, notice
from tools.builtin.calendar.writes import editing
from tools.builtin.calendar.writes.editing import MARK
from tools.plugin import Context, Preview, Result

GONE = Message("It is no longer in your calendar.")
ENDED = Message("The series has ended, and its past occurrences stay in your calendar.")


class Cancellation:
    def __init__(self, choice: EventChoice, context: Context) -> None:
        self.choice, self.server = choice, Server(context)
        self.series, self.occurrence = editing.chosen(choice, self.server)
        self.is_whole = choice.scope == "series" or not self.series.repeats
        self.is_guest = editing.is_guest(self.occurrence, self.server)
        self.history = history = History(self.series, choice, context.zone)
        # A guest may not change a series' rule (RFC 6638, section 3.2.2.1), and so can only withdraw from all of it.
        self.keeps_past = bool(history.past and self.series.master) and not self.is_guest
        shown = history.next if history.next and history.is_past(self.occurrence) else self.occurrence
        self.card = card_of(self.series, shown, [context.zone])
        if self.is_guest:
            self.told = list(map(address_of, values_of(self.occurrence, "ORGANIZER")))
            told = notice(self.server, self.told, Message("your refusal"))
            self.notice: str = Message(
                "You are not its organizer, so it still takes place for the others. {told}", told=told
            )
        else:
            self.told = editing.attendees_of(self.series.calendar.events if self.is_whole else [self.occurrence])
            self.notice = notice(self.server, self.told, Message("the cancellation"))

    def preview(self) -> Preview:
        title = self.card.title
        action = (
            Message("Withdraw from “{title}”", title=title)
            if self.is_guest
            else Message("Cancel “{title}”", title=title)
        )
        return Preview(
            action=editing.with_scope(action, self.series, self.choice, keeps_past=self.keeps_past),
            affects=[self.notice],
            reversible=False,
            undo_note="It would have to be set up again.",
            before=self.card,
            recipients=self.told,
        )

    def execute(self) -> Result[CancelledEvent]:
        if self.keeps_past and (master := self.series.master):
            self.history.end_series(master)
            editing.revise(self.series.calendar.events, self.series)
            editing.put(master, MARK, self.server.context.idempotency_key)
            self.server.replace(self.series.stored, self.series.text())
            return _cancelled(self.choice, join(" ", [ENDED, self.notice]))
        if not self.is_whole:
            self._leave_out_occurrence()
        if self.is_whole or self.series.is_empty:
            self.server.delete(self.series.stored)
        else:
            self.server.replace(self.series.stored, self.series.text())
        return _cancelled(self.choice, join(" ", [GONE, self.notice]))

    def _leave_out_occurrence(self) -> None:
        series = self.series
        if master := series.master:
            master.add("EXDATE", slot_of(self.occurrence))
            if not self.is_guest:  # Only the organizer numbers the revisions.
                editing.revise([master], series)
        # An exception that also governs later occurrences has to stay. The EXDATE hides its own.
        for one in series.exceptions:
            if series.id_at(slot_of(one)) == self.choice.event_id and "RANGE" not in one["RECURRENCE-ID"].params:
                series.calendar.subcomponents.remove(one)


def _cancelled(choice: EventChoice, outcome: str) -> Result[CancelledEvent]:
    return Result(CancelledEvent(id=choice.event_id, outcome=outcome), object=choice.event_id)


def find_cancellation(choice: EventChoice, context: Context) -> Result[CancelledEvent] | None:
    stored = Server(context).find(choice.event_id)
    series = Series(stored) if stored else None
    if series and series.master and series.master.get(MARK) == context.idempotency_key:
        return _cancelled(choice, ENDED)
    if series and (choice.scope != "occurrence" or series.occurrence(choice.event_id)):
        return None
    return _cancelled(choice, GONE)
