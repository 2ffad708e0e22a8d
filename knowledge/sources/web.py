"""A web site, by its links or its sitemap."""

import gzip
import hashlib
import io
import json
import mimetypes
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from email.utils import parsedate_to_datetime
from pathlib import PurePosixPath
from typing import ClassVar
from urllib.robotparser import RobotFileParser

import httpx2
from django import forms
from django.core.files.base import ContentFile
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from lxml import etree

from common.translation.messages import labelled
from knowledge.library import FileInfo
from knowledge.models import Document, Source
from knowledge.parsers import MAX_BYTES, SUFFIXES
from knowledge.sources import addresses
from knowledge.sources.base import Item, Skipped, SourceError, unavailable
from knowledge.sources.fetching import USER_AGENT, Fetched, check_address, fetch, web_address

MAX_PAGES = 20_000
# What pages are built of. A link to one is no document that goes missing.
NOT_PAGES = {".css", ".js", ".json", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".ico"}
NOT_FETCHED = {".gz", ".7z", ".rar", ".exe", ".msi", ".dmg", ".iso", ".mp3", ".mp4", ".mov"}
# Any other ending, as in `/docs/v1.2`, is taken for a folder's, which keeps the crawl and its token the narrower.
FILE_SUFFIXES = (SUFFIXES - NOT_PAGES) | {".shtml", ".php", ".asp", ".aspx", ".jsp", ".cfm", ".cgi", ".do", ".action"}
# A page that now needs a login is no longer everyone's to read.
GONE = (401, 403, 404, 410)


class Site:
    label: ClassVar[StrOrPromise] = _("Web site or sitemap")
    location_help: ClassVar[StrOrPromise] = _(
        "A page, whose links are followed within its folder, or a sitemap that ends in .xml."
    )
    takes_token = True
    options: ClassVar[Mapping[str, forms.Field]] = {}

    def check(self, source: Source) -> None:
        web_address(source.location)

    def items(self, source: Source, known: Mapping[str, Document]) -> Iterator[Item | Skipped]:
        check_address(source.location)
        headers = {"User-Agent": USER_AGENT} | ({"Authorization": f"Bearer {source.token}"} if source.token else {})
        with httpx2.Client(headers=headers, timeout=30) as client:
            yield from _Crawl(client, web_address(source.location), known).items()


class _Crawl:
    def __init__(self, client: httpx2.Client, start: httpx2.URL, known: Mapping[str, Document]) -> None:
        self.client, self.start, self.known = client, start, known
        self.is_sitemap = _is_sitemap(start)
        # `/docs` means that folder, and `/docs/index.html` the one that it is in.
        is_file = PurePosixPath(start.path).suffix.lower() in FILE_SUFFIXES
        self.folder = "/" if self.is_sitemap else (start.join(".").path if is_file else f"{start.path.rstrip('/')}/")
        self.queue: deque[tuple[httpx2.URL, str]] = deque([(start, "")])
        self.seen = {start}
        self.robots = RobotFileParser()
        self.digests: set[str] = set()

    def items(self) -> Iterator[Item | Skipped]:
        rules = fetch(self.client, self.start.join("/robots.txt"), {})
        self.robots.parse(rules.content.decode(errors="replace").splitlines())
        found_any = False
        while self.queue:
            url, lastmod = self.queue.popleft()
            try:
                item = self._visit(url, lastmod)
            except SourceError as error:
                if url == self.start or _is_sitemap(url):
                    raise SourceError(labelled(str(url), str(error))) from error
                item = unavailable(str(url), str(error))
                self._follow_stored_links(url)  # Or the pages below it would look removed.
            if len(self.seen) > MAX_PAGES:
                raise SourceError(
                    "The site has more than {count:,} addresses. Start from a deeper folder.", count=MAX_PAGES
                )
            if item:
                found_any = found_any or isinstance(item, Item)
                yield item
        if not found_any:
            raise SourceError(
                "No page was found below {address}. It may redirect elsewhere.", address=self.start.join(self.folder)
            )

    def _visit(self, url: httpx2.URL, lastmod: str) -> Item | Skipped | None:
        """`lastmod` is when the sitemap says the page changed.

        The page is fetched anyway, in case it now needs a login.
        """
        if PurePosixPath(url.path).suffix.lower() in NOT_FETCHED and not _is_sitemap(url):
            return Skipped(str(url))
        earlier = self.known.get(str(url))
        digest, validators = json.loads(earlier.version) if earlier else ("", {})
        page = fetch(self.client, url, validators)
        if earlier and page.status == 304:
            self._follow_stored_links(url)
            return _unchanged(earlier) if self._is_first_with(digest) else None
        if 300 <= page.status < 400 and "Location" in page.headers and not _is_sitemap(url):
            self._enqueue(url, page.headers["Location"])
            return None
        if page.status in GONE and url != self.start and not _is_sitemap(url):
            return None
        if page.status != 200:
            raise SourceError("The server answered {status}.", status=page.status)
        if _is_sitemap(url):
            self._follow_sitemap(url, page.content)
            return None
        if not (filename := _filename(url, page)):
            return Skipped(str(url))
        self._follow_links(url, filename, page.content)
        conditions = {"If-None-Match": page.headers.get("ETag"), "If-Modified-Since": page.headers.get("Last-Modified")}
        digest = hashlib.sha256(page.content).hexdigest()  # A server may send neither header.
        if not self._is_first_with(digest):
            return None
        version = json.dumps([digest, {name: value for name, value in conditions.items() if value}])
        return Item(
            FileInfo(filename, str(url), version, _changed_on(page, lastmod)), lambda: ContentFile(page.content)
        )

    def _is_first_with(self, digest: str) -> bool:
        """A page with several addresses, such as `/docs/` and `/docs/index.html`, is one document."""
        is_first = digest not in self.digests
        self.digests.add(digest)
        return is_first

    def _enqueue(self, base: httpx2.URL, link: str, lastmod: str = "") -> None:
        with suppress(httpx2.InvalidURL, ValueError):
            url = addresses.plain(base.join(link.strip()))
            is_inside = (url.scheme, url.netloc) == (self.start.scheme, self.start.netloc) and not url.userinfo
            is_wanted = self.is_sitemap if _is_sitemap(url) else PurePosixPath(url.path).suffix.lower() not in NOT_PAGES
            is_new = is_inside and is_wanted and url.path.startswith(self.folder) and url not in self.seen
            if is_new and self.robots.can_fetch(USER_AGENT, str(url)):
                self.seen.add(url)
                self.queue.append((url, lastmod))

    def _follow_links(self, url: httpx2.URL, filename: str, content: bytes) -> None:
        if not self.is_sitemap and filename.endswith((".html", ".htm", ".xhtml")):
            for link in addresses.links_in(content):
                self._enqueue(url, link)

    def _follow_stored_links(self, url: httpx2.URL) -> None:
        if earlier := self.known.get(str(url)):
            with earlier.file.open() as file:
                self._follow_links(url, earlier.filename, file.read())

    def _follow_sitemap(self, url: httpx2.URL, content: bytes) -> None:
        try:
            if content.startswith(b"\x1f\x8b"):
                content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES)
            root = etree.fromstring(content, etree.XMLParser(resolve_entities=False))
        except (OSError, EOFError, etree.XMLSyntaxError) as error:
            raise SourceError("It is not a readable sitemap.") from error
        for entry in root.iterfind("{*}*"):
            self._enqueue(url, entry.findtext("{*}loc") or "", (entry.findtext("{*}lastmod") or "").strip())


def _is_sitemap(url: httpx2.URL) -> bool:
    return url.path.endswith((".xml", ".xml.gz"))


def _unchanged(document: Document) -> Item:
    return Item(FileInfo(document.filename, document.origin, document.version), document.file.open)


def _filename(url: httpx2.URL, page: Fetched) -> str | None:
    """The address, with a suffix that tells the parsers what it is."""
    name, own = f"{url.netloc.decode()}{url.path}", PurePosixPath(url.path).suffix.lower()
    declared = mimetypes.guess_extension(page.headers.get("Content-Type", "").partition(";")[0].strip())
    if own in SUFFIXES and (declared != ".html" or own in (".html", ".htm")):
        return name
    if declared not in SUFFIXES - NOT_PAGES - {".xml"}:
        return None
    return f"{name}index{declared}" if name.endswith("/") else f"{name}{declared}"


def _changed_on(page: Fetched, lastmod: str) -> date | None:
    with suppress(ValueError):
        return (
            date.fromisoformat(lastmod[:10])
            if lastmod
            else parsedate_to_datetime(page.headers.get("Last-Modified", "")).date()
        )
    return None
