"""Renders an answer. Markup stays text, no image loads, and the model cannot make a link of its own."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

_URL = re.compile(r"https?://[^\s<>\"'()\[\]，。；]+")
_CITATION = re.compile(r"\[(\d{1,3})\]")
_TAGS = {"p", "br", "hr", "a", "em", "strong", "s", "code", "pre", "blockquote", "ul", "ol", "li"}
_TAGS |= {"h1", "h2", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"}
_cleaner = nh3.Cleaner(tags=_TAGS, attributes={"a": {"href", "class", "target"}, "ol": {"start"}})


@dataclass(frozen=True)
class Surroundings:
    anchor_prefix: str
    source_count: int
    trusted_urls: frozenset[str]


def urls_in(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(_markdown.normalizeLink(url.rstrip(".,;:!?")) for text in texts for url in _URL.findall(text))


def render(text: str, surroundings: Surroundings) -> SafeString:
    environment = {"surroundings": surroundings}
    tokens = _markdown.parse(text, environment)
    for token in tokens:
        _defuse_links(token.children or [], surroundings.trusted_urls)
    return mark_safe(_cleaner.clean(_markdown.renderer.render(tokens, _markdown.options, environment)))


def _defuse_links(tokens: list[Token], trusted: frozenset[str]) -> None:
    """An address that the model shaped could carry private data out with one click, so it is shown as text."""
    opening = None
    for token in tokens:
        if token.type == "link_open":
            opening = token
        elif token.type == "link_close" and opening:
            url = str(opening.attrs["href"])
            opening.attrs["target"] = "_blank"
            if url not in trusted:
                shows_address = "://" in url and opening.markup != "autolink"
                opening.type, token.type, token.content = "text", "text", f" ({url})" if shows_address else ""


def _citation(state: StateInline, silent: bool) -> bool:
    surroundings, match = state.env["surroundings"], _CITATION.match(state.src, state.pos, state.posMax)
    if not match or state.linkLevel or not 1 <= int(match[1]) <= surroundings.source_count:
        return False
    if not silent:
        anchor = escape(f"#{surroundings.anchor_prefix}{int(match[1])}")
        state.push("html_inline", "", 0).content = f'<a class="citation" href="{anchor}">{match[1]}</a>'
    state.pos = match.end()
    return True


_markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")
_markdown.inline.ruler.after("link", "citation", _citation)
