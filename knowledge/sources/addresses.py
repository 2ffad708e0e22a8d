"""Gives one address to a page that a site links to in several ways."""

import re
from contextlib import suppress

import httpx2
import lxml.html
from lxml import etree

# They say where a visitor came from, who they are, or that the page is for printing.
_SAME_PAGE = re.compile(
    r"(?i)(?:utm_\w+|[a-z]*clid|mc_[ce]id|_ga|_gl|spm|phpsessid|jsessionid)=.*"
    r"|print(?:able|view)?(?:=(?:1|true|yes|on|))?|(?:view|mode|format|layout|output)=print\w*"
)


def plain(url: httpx2.URL) -> httpx2.URL:
    """The other parameters keep their spelling, since a server may depend on it."""
    kept = [pair for pair in url.query.decode().split("&") if pair and not _SAME_PAGE.fullmatch(pair)]
    return url.copy_with(fragment=None, query="&".join(kept).encode() or None)


def links_in(page: bytes) -> list[str]:
    with suppress(etree.ParserError):
        return list(map(str, lxml.html.fromstring(page).xpath("//a[not(contains(@rel, 'nofollow'))]/@href")))
    return []
