"""Whether an answer says something. It decides the production gate, so a figure that is only close does not count."""

import re
from decimal import Decimal

# Possessive, so that a figure is never cut short to suit what follows it.
_FIGURE = r"(?P<digits>(?>\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?+)(?P<myriads> ?万)?+"
_CITATION = r"\[\d+\]"


def _plain(figure: re.Match[str]) -> str:
    """One spelling for each value. Leading zeros stay, since they mark a code or a part of a date."""
    digits = figure["digits"].replace(",", "")
    if figure["myriads"]:
        digits = f"{Decimal(digits) * 10_000:f}"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def mentions(answer: str, words: str) -> bool:
    if wanted := re.fullmatch(_FIGURE, words):
        return _plain(wanted) in map(_plain, re.finditer(_FIGURE, re.sub(_CITATION, " ", answer)))
    before = r"(?<!\d)(?<!\d\.)" if words[0].isdigit() else ""
    after = r"(?!\.?\d)" if words[-1].isdigit() else ""
    return re.search(before + re.escape(words) + after, answer, re.I) is not None


def figures_in(text: str) -> list[str]:
    """Those that are no part of an id, a date or a citation."""
    found = re.finditer(rf"(?<![\w.\[-])(?<!\d,(?=\d{{3}})){_FIGURE}(?!-|[A-Za-z_]+\d)", text, re.A)
    return list(dict.fromkeys(map(_plain, found)))
