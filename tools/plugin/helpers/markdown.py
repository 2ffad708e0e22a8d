"""A rule for markdown-it, shared by answers and reports."""

from unicodedata import east_asian_width

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis


def chinese_emphasis(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.at("emphasis", _emphasis)


def _emphasis(state: StateInline, silent: bool) -> bool:
    """CommonMark wants a space beside punctuation, as in `**Note:** text`. Chinese is written without one."""
    start, earlier = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[start - 1 : start], state.src[state.pos : state.pos + 1]
    if state.src[start] == "*" and any(east_asian_width(side) in "WF" for side in before + after):
        for delimiter in state.delimiters[earlier:]:
            delimiter.open, delimiter.close = bool(after.strip()), bool(before.strip())
    return True
