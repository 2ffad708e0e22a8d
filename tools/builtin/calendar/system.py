from pydantic import Field

from common.translation.messages import Message
from tools.plugin import Access, Context, Options, SignIn, System


class CalendarOptions(Options):
    colleague_calendar: str = Field(
        "",
        max_length=300,
        description="Only for a server without CalDAV scheduling, such as Radicale: where to ask for a colleague's "
        "busy times, as in {address}/calendar/. {user} is the part of the address before the @.",
    )


def probe(context: Context) -> Access:
    from tools.builtin.calendar.caldav.server import Server

    server = Server(context)
    names = ", ".join(one.name for one in server.calendars)
    notes = [Message("Calendars: {names}.", names=names)] if names else []
    if server.sends_invitations:
        notes.append(Message("The server sends invitations."))
    else:
        notes.append(Message("The server does not offer to send invitations."))
    warnings = [] if server.calendars else [Message("This account has no calendar.")]
    if not (server.outbox or server.colleague_calendar):
        warnings.append(Message("Colleagues' busy times cannot be looked up until “colleague calendar” is set."))
    return Access(
        can_read=_in_any([one.can_read for one in server.calendars]),
        can_write=_in_any([one.can_write for one in server.calendars]),
        notes=tuple(notes),
        warnings=tuple(warnings),
    )


def _in_any(answers: list[bool | None]) -> bool | None:
    return any(answers) or (None if None in answers else False)


CALENDAR = System(
    name="calendar",
    title="Calendar (CalDAV)",
    address_example="https://cloud.example.com/remote.php/dav/",
    sign_ins=(SignIn.PASSWORD, SignIn.OAUTH, SignIn.TOKEN),
    per_person=True,
    options=CalendarOptions,
    probe=probe,
)
