"""Renders an answer. Markup stays text, no image loads, and the model cannot make a link of its own."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape

import nh3
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from agents.grounding.citation_marks import Mark, with_marks_replaced
from tools.plugin.helpers.markdown import chinese_emphasis

_URL = re.compile(r"https?://[^\s<>\"'()\[\]，。；]+")
# Citations are found before the text is parsed, and flagged with a noncharacter that no real text contains.
_FLAG = "\ufdd0"
_CITATION = re.compile(rf"\[{_FLAG}(\d+)\]")
_TAGS = {"p", "br", "hr", "a", "em", "strong", "s", "code", "pre", "blockquote", "ul", "ol", "li"}
_TAGS |= {"h1", "h2", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"}
_cleaner = nh3.Cleaner(tags=_TAGS, attributes={"a": {"href", "class", "target"}, "ol": {"start"}})


@dataclass(frozen=True)
class AllowedLinks:
    source_links: tuple[str, ...] = ()
    trusted_urls: frozenset[str] = frozenset()


def urls_in(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(_markdown.normalizeLink(url.rstrip(".,;:!?")) for text in texts for url in _URL.findall(text))


def render(text: str, allowed_links: AllowedLinks | None = None) -> SafeString:
    return mark_safe("".join(html for _line, html in blocks(text, allowed_links or AllowedLinks())))


def blocks(text: str, allowed_links: AllowedLinks) -> list[tuple[int, str]]:
    """Each top-level block as one element, with the line on which it starts."""
    environment = {"allowed_links": allowed_links}
    groups: list[list[Token]] = []
    for token in _markdown.parse(_with_citations_flagged(text, allowed_links), environment):
        _defuse_links(token.children or [], allowed_links.trusted_urls)
        if token.level == 0 and token.nesting >= 0:
            groups.append([])
        groups[-1].append(token)
    return [((tokens[0].map or [0])[0], _html_of(tokens)) for tokens in groups]


def _html_of(tokens: list[Token]) -> str:
    return _framed(_cleaner.clean(_markdown.renderer.render(tokens, _markdown.options, {}).replace(_FLAG, "")))


def _with_citations_flagged(text: str, allowed_links: AllowedLinks) -> str:
    def flagged(mark: Mark) -> str:
        if max(mark.numbers) > len(allowed_links.source_links):
            return mark.text
        return "".join(f"[{_FLAG}{number}]" for number in mark.numbers)

    text = text.replace(_FLAG, "")
    return with_marks_replaced(text, flagged) if allowed_links.source_links else text


def _framed(html: str) -> str:
    """Adds our own frames and sort buttons. It runs after the cleaner, which would remove them."""
    for tag, kind in (("pre", "code"), ("table", "table")):
        if f"<{tag}>" in html:
            frame = render_to_string("chat/turn/frame.html", {"kind": kind}).strip()
            html = html.replace(f"<{tag}>", f"{frame}<{tag}>").replace(f"</{tag}>", f"</{tag}></div></figure>")
    return html.replace("<th>", "<th><button data-sort>").replace("</th>", "</button></th>")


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
    allowed_links, match = state.env["allowed_links"], _CITATION.match(state.src, state.pos, state.posMax)
    if not match or state.linkLevel:
        return False
    if not silent:
        anchor = escape(allowed_links.source_links[int(match[1]) - 1])
        state.push("html_inline", "", 0).content = f'<a class="citation" href="{anchor}">{match[1]}</a>'
    state.pos = match.end()
    return True


_markdown = (
    MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"]).disable("image")
)
_markdown.inline.ruler.after("link", "citation", _citation)
_markdown.use(chinese_emphasis)
