"""WebDAV's requests and multi-status answers."""

from dataclasses import dataclass
from datetime import UTC, datetime
from urllib.parse import urljoin

import httpx2
from lxml import etree

from tools.plugin import ToolError

NAMES = {"d": "DAV:", "c": "urn:ietf:params:xml:ns:caldav"}
CALENDAR_TEXT = {"Content-Type": "text/calendar; charset=utf-8"}
_DECLARED = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in NAMES.items())


@dataclass(frozen=True)
class Resource:
    url: str
    element: etree._Element

    def found(self, path: str) -> list[etree._Element]:
        """Within the properties that the server does have."""
        return list(self.element.xpath(f"d:propstat[contains(d:status, ' 200')]/d:prop/{path}", namespaces=NAMES))

    def text(self, name: str) -> str:
        return "".join(one.text or "" for one in self.found(name)).strip()

    def links(self, name: str) -> list[str]:
        return [urljoin(self.url, (one.text or "").strip()) for one in self.found(f"{name}/d:href")]


def ask(http: httpx2.Client, method: str, url: str, root: str, inner: str, depth: int) -> httpx2.Response:
    body = f'<?xml version="1.0" encoding="utf-8"?><{root} {_DECLARED}>{inner}</{root}>'
    headers = {"Depth": str(depth), "Content-Type": "application/xml; charset=utf-8"}
    return http.request(method, url, content=body, headers=headers, follow_redirects=True)


def properties(http: httpx2.Client, url: str, *names: str, depth: int = 0) -> list[Resource]:
    wanted = "".join(f"<{name}/>" for name in names)
    return resources(ask(http, "PROPFIND", url, "d:propfind", f"<d:prop>{wanted}</d:prop>", depth))


def resources(answer: httpx2.Response) -> list[Resource]:
    found = parsed(answer).iterfind("d:response", NAMES)
    return [Resource(urljoin(str(answer.url), one.findtext("d:href", "", NAMES).strip()), one) for one in found]


def parsed(answer: httpx2.Response) -> etree._Element:
    try:
        return etree.fromstring(answer.raise_for_status().content, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError:
        raise ToolError.changed_format() from None


def time_range(start: datetime, end: datetime) -> str:
    first, last = (f"{one.astimezone(UTC):%Y%m%dT%H%M%SZ}" for one in (start, end))
    return f'<c:time-range start="{first}" end="{last}"/>'
