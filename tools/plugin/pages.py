"""One page of a longer list."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from common.translation.messages import Message
from tools.plugin.outputs import DataT, Result

NO_LATER_PAGE = Message("There is no later page. Earlier pages hold the rest.")


@dataclass(frozen=True)
class Page(Result[DataT]):
    """A result that says which arguments to change for the other pages, so that WorkMate can fetch them all."""

    truncated: bool = True
    first: Mapping[str, Any] | None = None  # None on the first page.
    following: Mapping[str, Any] | None = None  # None on the last page.


def page_of(data: DataT, page: int, *, has_more: bool, argument: str = "page") -> Result[DataT]:
    """The last of several pages is partial too, so that its total is not taken for that of all."""
    first = {argument: 1} if page > 1 else None
    if has_more:
        more = Message("There are more. Ask for page {page}.", page=page + 1)
        return Page(data, next_actions=(more,), first=first, following={argument: page + 1})
    return Page(data, next_actions=(NO_LATER_PAGE,), first=first) if first else Result(data)
