"""A page of placed text, and how a warning names pages."""

from dataclasses import dataclass, field

from common.translation.messages import Message
from knowledge.parsers.layout.geometry import Span

_MAX_NAMED_RUNS = 20


@dataclass(slots=True)
class Page:
    number: int
    top: float
    bottom: float
    spans: list[Span]
    # Stamps and labels that are not part of the flow of the page's text. One that is repeated is written once.
    asides: list[str]
    comments: list[str] = field(default_factory=list)


def page_list(pages: list[int]) -> str:
    """Such as "page 3" or "pages 2-4, 9"."""
    pages = sorted(numbers := set(pages))
    firsts = [page for page in pages if page - 1 not in numbers]
    lasts = [page for page in pages if page + 1 not in numbers]
    runs = [str(first) if first == last else f"{first}-{last}" for first, last in zip(firsts, lasts, strict=True)]
    named = ", ".join(runs[:_MAX_NAMED_RUNS])
    if len(runs) > _MAX_NAMED_RUNS:
        more = len(pages) - pages.index(firsts[_MAX_NAMED_RUNS])
        return Message("pages {pages} and {count} more", pages=named, count=more)
    return Message("page {page}", page=named) if len(pages) == 1 else Message("pages {pages}", pages=named)
