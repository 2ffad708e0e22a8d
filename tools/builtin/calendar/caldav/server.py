"""One person's calendars on a CalDAV server (RFC 4791)."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from hashlib import sha256
from urllib.parse import unquote, urlsplit

from tools.builtin.calendar.caldav import dav
from tools.builtin.calendar.system import CalendarOptions
from tools.plugin import Context, ToolError
from tools.plugin.helpers.mail_addresses import first_on_record

# A server does not know which zone an all-day or floating event is read in.
ANY_ZONE = timedelta(days=1)


@dataclass(frozen=True)
class Collection:
    url: str
    name: str
    can_read: bool | None
    can_write: bool | None


@dataclass(frozen=True)
class Stored:
    """One event, or one series with its exceptions, as the server has it."""

    collection: Collection
    url: str
    text: bytes = b""
    etag: str = ""

    @property
    def id(self) -> str:
        return _id_of(self.url)


def _id_of(url: str) -> str:
    return "ev-" + sha256(unquote(urlsplit(url).path).encode()).hexdigest()[:10]


class Server:
    def __init__(self, context: Context) -> None:
        options = context.link.options
        assert isinstance(options, CalendarOptions)
        self.context, self.http, self.colleague_calendar = context, context.http, options.colleague_calendar

    @cached_property
    def principal(self) -> dav.Resource:
        entrance = dav.properties(self.http, self.context.link.address, "d:current-user-principal")
        wanted = ("c:calendar-home-set", "c:calendar-user-address-set", "c:schedule-outbox-URL")
        for url in (url for one in entrance for url in one.links("d:current-user-principal")):
            for principal in dav.properties(self.http, url, *wanted):
                return principal
        raise ToolError.upstream("The connection's address does not lead to a CalDAV account.")

    @cached_property
    def calendars(self) -> list[Collection]:
        wanted = ("d:resourcetype", "d:displayname", "d:current-user-privilege-set")
        found = [
            _collection(one)
            for home in self.principal.links("c:calendar-home-set")
            for one in dav.properties(self.http, home, *wanted, "c:supported-calendar-component-set", depth=1)
            if one.found("d:resourcetype/c:calendar")
            and not one.found("c:supported-calendar-component-set[not(c:comp/@name = 'VEVENT')]")
        ]
        return sorted(found, key=lambda one: one.url)

    @cached_property
    def own_addresses(self) -> list[str]:
        """The one that the server knows comes first."""
        known = [one.lower() for one in self.principal.links("c:calendar-user-address-set")]
        names = [one.removeprefix("mailto:") for one in known if one.startswith("mailto:")]
        return [one.lower() for one in (*names, self.context.link.username, self.context.user.email) if "@" in one]

    @property
    def own_address(self) -> str:
        return first_on_record(self.own_addresses)

    @property
    def outbox(self) -> str:
        return next(iter(self.principal.links("c:schedule-outbox-URL")), "")

    @cached_property
    def sends_invitations(self) -> bool:
        homes = self.principal.links("c:calendar-home-set")
        return any("calendar-auto-schedule" in self.http.options(one).headers.get("DAV", "") for one in homes)

    def between(self, start: datetime, end: datetime) -> Iterator[Stored]:
        events = f'<c:comp-filter name="VEVENT">{dav.time_range(start - ANY_ZONE, end + ANY_ZONE)}</c:comp-filter>'
        query = "<d:prop><c:calendar-data/></d:prop>"
        query += f'<c:filter><c:comp-filter name="VCALENDAR">{events}</c:comp-filter></c:filter>'
        for collection in self._readable():
            for one in dav.resources(dav.ask(self.http, "REPORT", collection.url, "c:calendar-query", query, 1)):
                yield Stored(collection, one.url, one.text("c:calendar-data").encode())

    def find(self, event_id: str) -> Stored | None:
        for collection in self._readable():
            for one in dav.properties(self.http, collection.url, "d:getetag", depth=1):
                if event_id.startswith(_id_of(one.url)):
                    # A proxy that compresses an answer alters its ETag. The listed one is never newer than the text.
                    text = self.http.get(one.url).raise_for_status().content
                    return Stored(collection, one.url, text, one.text("d:getetag"))
        return None

    def add(self, stored: Stored, text: bytes) -> None:
        answer = self.http.put(stored.url, content=text, headers=dav.CALENDAR_TEXT | {"If-None-Match": "*"})
        if answer.status_code != 412:  # An earlier attempt at this very call got through.
            answer.raise_for_status()

    def replace(self, stored: Stored, text: bytes) -> None:
        headers = dav.CALENDAR_TEXT | {"If-Match": stored.etag}
        self.http.put(stored.url, content=text, headers=headers).raise_for_status()

    def delete(self, stored: Stored) -> None:
        self.http.delete(stored.url, headers={"If-Match": stored.etag}).raise_for_status()

    def _readable(self) -> list[Collection]:
        return [one for one in self.calendars if one.can_read is not False]


def _collection(resource: dav.Resource) -> Collection:
    def may(*privileges: str) -> bool | None:
        if not resource.found("d:current-user-privilege-set"):
            return None
        return any(resource.found(f"d:current-user-privilege-set/d:privilege/d:{one}") for one in privileges)

    url = resource.url.rstrip("/")
    name = resource.text("d:displayname") or unquote(url.rpartition("/")[2])
    return Collection(f"{url}/", name, may("all", "read"), may("all", "write", "write-content"))
