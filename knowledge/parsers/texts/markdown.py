"""Markdown with optional YAML front matter. It is rendered and read as HTML, since it may hold any HTML."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any

import yaml
from lxml.html.defs import tags
from markdown_it import MarkdownIt
from markdown_it.token import Token

from knowledge.parsers import html
from knowledge.parsers.blocks import Block, Parsed
from knowledge.parsers.formatting import compose
from knowledge.parsers.formatting.strings import decode, searchable
from knowledge.parsers.texts.template_tags import without_template_tags

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?\n)??(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_HEADING_ID = re.compile(r"\{:? ?#[^{}\s]+ ?\}(?=</h\d>)")
_HTML_TAGS = tags | {"details", "main", "picture", "source", "template"}
_MAX_NESTING = 100


def read(data: bytes) -> Parsed:
    fields, source = _split_front_matter(searchable(decode(data)))
    renderer = MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING}).enable(["table", "strikethrough"])
    renderer.add_render_rule("html_inline", _render_html)
    renderer.add_render_rule("html_block", _render_html)
    # Nothing is displayed from this HTML, and a refused address would leave its markup in the text.
    renderer.validateLink = lambda url: True  # type: ignore[method-assign]
    environment: dict[str, Any] = {}
    tokens = renderer.parse(without_template_tags(source, is_site_page=fields is not None), environment)
    if any(token.level >= _MAX_NESTING - 1 for token in tokens):
        raise RecursionError  # markdown-it drops what lies deeper.
    markup = renderer.renderer.render(tokens, renderer.options, environment)
    body = html.from_markup("<body>" + _HEADING_ID.sub("", markup))
    title = (fields or {}).get("title")
    if not title or not isinstance(title, str):
        return body
    title = compose.cell_text(html.from_markup(_escape_placeholders(title)).blocks)
    return Parsed(title, body.blocks or [Block("heading", title, 1)], body.warning)


def _split_front_matter(source: str) -> tuple[dict[str, Any] | None, str]:
    match = _FRONT_MATTER.match(source)
    if not match:
        return None, source
    try:
        # BaseLoader keeps every value a string: `title: 2024` and `title: No` are titles.
        fields = yaml.load(match[1] or "", yaml.BaseLoader) or {}
    except yaml.YAMLError:
        # Usually an unquoted colon in a value.
        fields = dict(re.findall(r"(?m)^(\w+): +(.*)", match[1])) or None
    return (fields, source[match.end() :]) if isinstance(fields, dict) else (None, source)


def _render_html(renderer: object, tokens: Sequence[Token], index: int, options: object, environment: object) -> str:
    return _escape_placeholders(tokens[index].content)


def _escape_placeholders(markup: str) -> str:
    """`<your name>` and `List<String>` are text, though they look like tags."""
    return re.sub(
        r"</?([A-Za-z][\w-]*)[^<>]*>",
        lambda tag: tag[0] if tag[1].lower() in _HTML_TAGS or '="' in tag[0] else escape(tag[0]),
        markup,
    )
