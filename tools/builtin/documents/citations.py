"""Words a passage's citation, the same whether it was searched for or read."""

from tools.plugin import Evidence
from tools.plugin.cutting import Cutter

LONGEST_TITLE = 120


def location_of(name: str, page: int | None) -> str:
    return name + (f", page {page}" if page else "")


def title_of(heading: str, cutter: Cutter) -> str:
    """A heading ends with its most specific part."""
    return cutter.end_of(heading, LONGEST_TITLE)


def cited(key: str, text: str, *, name: str, heading: str, page: int | None, cutter: Cutter) -> Evidence:
    location = location_of(name, page)
    return Evidence(id=key, title=title_of(heading, cutter) or location, location=location, text=text)
