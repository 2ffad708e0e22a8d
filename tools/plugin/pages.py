"""One page of a longer list."""

from tools.plugin.outputs import DataT, Result

NO_LATER_PAGE = "There is no later page. Earlier pages hold the rest."


def page_of(data: DataT, page: int, *, has_more: bool) -> Result[DataT]:
    """The last of several pages is partial too, so that its total is not taken for that of all."""
    if has_more:
        return Result(data, truncated=True, next_actions=(f"There are more. Ask for page {page + 1}.",))
    return Result(data, truncated=True, next_actions=(NO_LATER_PAGE,)) if page > 1 else Result(data)
