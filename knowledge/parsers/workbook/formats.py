"""A cell's value as text. Of number formats, only those that change its meaning count: percentages and codes."""

import re
from collections.abc import Callable
from datetime import date, time, timedelta
from decimal import Decimal
from functools import partial

Format = Callable[[float], str]

# Colours, locales and padding are dropped. A condition, such as [<100], is not, so its format is left alone.
_TOKEN = re.compile(r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[[^]<>=]*\]|[_*].|(?P<plain>.)')
_PERCENTAGE = re.compile(r"[+ ]*[#,0?]*(?:\.(0*)[#?]*)? *% *")
_CODE = re.compile(r"[-+() ]*(?:0[-+() ]*){2,}")


def written(value: object) -> str:
    match value:
        case bool():
            return str(value).upper()
        case float() if value.is_integer() and abs(value) < 2**53:
            return str(int(value))
        case float():
            return format(_decimal(value), "f")
        case date() | time():
            return str(value).removesuffix(" 00:00:00")
        case timedelta():
            minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
            return f"{'-' if value.days < 0 else ''}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value).strip()


def number_format(code: str) -> Format | None:
    """Only the part for positive numbers is read. Excel's own rendering would round digits away."""
    symbols = ""
    literals = [""]  # The text before, between and after the zeros
    for token in _TOKEN.finditer(code):
        if token["plain"] == ";":
            break
        symbols += token["plain"] or ""
        if token["plain"] == "0":
            literals.append("")
        else:
            literals[-1] += token["quoted"] or token["escaped"] or token["plain"] or ""
    if percentage := _PERCENTAGE.fullmatch(symbols):
        return partial(_percentage, 2, len(percentage[1] or ""))
    # A sign in quotes is shown without multiplying by 100.
    if literals[-1].rstrip().endswith("%") and (percentage := _PERCENTAGE.fullmatch(f"{symbols}%")):
        return partial(_percentage, 0, len(percentage[1] or ""))
    return partial(_code, literals) if _CODE.fullmatch(symbols) else None


def _percentage(shift: int, places: int, value: float) -> str:
    whole, _, fraction = format(_decimal(value).scaleb(shift), "f").partition(".")
    return f"{whole}.{fraction.ljust(places, '0')}".removesuffix(".") + "%"


def _code(literals: list[str], value: float) -> str:
    digits = written(value)
    if not digits.isdecimal():
        return digits
    width = len(literals) - 1
    digits = digits.zfill(width)
    if not any(literals):
        return digits
    # The first place takes all the digits that the format has no room for.
    places = [digits[: 1 - width], *digits[1 - width :], ""]
    return "".join(literal + place for literal, place in zip(literals, places, strict=True))


def _decimal(value: float) -> Decimal:
    """Excel shows 15 digits; what follows them is binary noise."""
    return Decimal(f"{value:.15g}")
