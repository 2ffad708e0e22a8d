"""Takes the Liquid and Nunjucks tags of static-site generators out of Markdown, leaving code as it is."""

import re

from markdown_it import MarkdownIt

_TOKEN = re.compile(
    r"""(?<!`)(?P<ticks>`+)(?!`)(?:[^\n]|\n(?!\s*\n)){1,2000}?(?<!`)(?P=ticks)(?!`)
    | \{%-?\s*(?P<name>\w+)(?P<arguments>(?:(?!\{%).){0,2000}?)-?%\}
    | (?P<variable>\{\{[^{}]*\}\})
    | (?P<note>\{\#\s[^{}]*\#\})""",
    re.DOTALL | re.VERBOSE,
)
_RAW_MARK = re.compile(r"\{%-?\s*(?:end)?raw\s*-?%\}")
_QUOTED = re.compile(r"""[\s,]*(?:"([^"]*)"|'([^']*)')""")
_PATH = re.compile(r"\S*/\S*|\S+\.\w{2,4}")
_CONTROL_TAGS = {"if", "elif", "elsif", "unless", "case", "when", "cycle", "include", "import", "extends", "render"}


def without_template_tags(source: str, *, is_site_page: bool) -> str:
    """Outside a site's pages, `{{name}}` is a blank for the reader to fill in, and stays."""
    if not re.search(r"\{[%{#]", source):
        return source
    kept = []
    inside = ""  # "raw" or "comment", until its end tag
    for text, is_code in _split_at_code_blocks(source):
        position = 0
        for match in () if is_code else _TOKEN.finditer(text):
            if inside != "comment":
                kept.append(text[position : match.start()])
            position = match.end()
            name = match["name"]
            if inside and name == f"end{inside}":
                inside = ""
            elif inside == "comment":
                continue
            elif inside == "raw" or match["ticks"] or (match["variable"] and not is_site_page):
                kept.append(match[0])
            elif name in ("raw", "comment") and f"end{name}" in source:
                inside = name
            elif name and name not in _CONTROL_TAGS:
                is_address = text.endswith(("](", "]: ", '="'), 0, match.start())
                kept.append(_shown_words(match["arguments"], is_address=is_address))
        if inside != "comment":
            kept.append(text[position:])
    text = "".join(kept)
    # Within code these only shield an example from the generator; the site's readers never see them.
    return _RAW_MARK.sub("", text) if is_site_page else text


def _split_at_code_blocks(source: str) -> list[tuple[str, bool]]:
    lines = [f"{line}\n" for line in source.split("\n")]
    parts = []
    done = 0
    for token in MarkdownIt().disable("inline").parse(source):
        if token.type in ("fence", "code_block") and token.map:
            start, end = token.map
            parts += [("".join(lines[done:start]), False), ("".join(lines[start:end]), True)]
            done = end
    return [*parts, ("".join(lines[done:]), False)]


def _shown_words(arguments: str, *, is_address: bool) -> str:
    """A shortcode stands for words or an address: its first argument or, where that is a file, any caption."""
    values = []
    position = 0
    while match := _QUOTED.match(arguments, position):
        values.append(match[1] or match[2] or "")
        position = match.end()
    captions = [value for value in values[:1] + values[-1:] if not _PATH.fullmatch(value)]
    return next(iter(values if is_address else captions), "")
