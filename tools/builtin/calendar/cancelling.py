from tools.builtin.calendar import editing
from tools.builtin.calendar.inputs import EventChoice
from tools.builtin.calendar.outputs import CancelledEvent
from tools.builtin.calendar.series import Series, address_of, every, slot_of
from tools.builtin.calendar.server import Server
from tools.builtin.calendar.wording import card_of, notice
from tools.plugin import Context, Preview, Result

GONE = "It is no longer in your calendar."


class Cancellation:
    def __init__(self, choice: EventChoice, context: Context) -> None:
        self.choice, self.server = choice, Server(context)
        self.series, self.occurrence = editing.chosen(choice, self.server)
        self.card = card_of(self.series, self.occurrence, [context.zone])
        self.is_whole = choice.scope == "series" or not self.series.repeats
        self.is_guest = editing.is_guest(self.occurrence, self.server)
        if self.is_guest:
            self.told = list(map(address_of, every(self.occurrence, "ORGANIZER")))
            told = notice(self.server, self.told, "your refusal")
            self.notice = f"You are not its organizer, so it still takes place for the others. {told}"
        else:
            self.told = editing.attendees_of(self.series.calendar.events if self.is_whole else [self.occurrence])
            self.notice = notice(self.server, self.told, "the cancellation")

    def preview(self) -> Preview:
        verb = "Withdraw from" if self.is_guest else "Cancel"
        return Preview(
            action=f"{verb} “{self.card.title}”{editing.reach(self.series, self.choice)}",
            affects=[self.notice],
            reversible=False,
            undo_note="It would have to be set up again.",
            before=self.card,
            recipients=self.told,
        )

    def carry_out(self) -> Result[CancelledEvent]:
        if not self.is_whole:
            self._leave_out_occurrence()
        if self.is_whole or self.series.is_empty:
            self.server.delete(self.series.stored)
        else:
            self.server.replace(self.series.stored, self.series.text())
        return _cancelled(self.choice, f"{GONE} {self.notice}")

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
    if stored and (choice.scope != "occurrence" or Series(stored).occurrence(choice.event_id)):
        return None
    return _cancelled(choice, GONE)
