"""Finds secrets and personal identifiers in English and Chinese text."""

import ipaddress
import re
from collections.abc import Callable
from typing import Any

import phonenumbers
from stdnum import iban, luhn
from stdnum.cn import ric

SECRET = "SECRET"

# Not \b: Chinese characters count as word characters, and numbers follow them with no space.
# A number that hangs on a code (`SO-13812345678`) or has decimals is not an identifier.
_START = r"(?<![0-9A-Za-z_])(?<![0-9A-Za-z][-./])"
_END = r"(?![0-9A-Za-z_]|[-.][0-9])"
_PRINTABLE = r"[!#-&(-+\--:<-~]"  # ASCII without spaces, quotes, commas and semicolons.


def _always(_: str) -> bool:
    return True


def _is_internal_address(text: str) -> bool:
    try:
        return ipaddress.ip_address(text).is_private
    except ValueError:
        return False


def _is_phone(text: str) -> bool:
    return any(phonenumbers.is_possible_number_string(text, region) for region in ("CN", "US"))


# Where a pattern has a group named `value`, only that part is the identifier.
_PATTERNS: list[tuple[str, str, Callable[[str], bool]]] = [
    (SECRET, r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[A-Za-z0-9+/=\s]*(?:-----END [A-Z ]{0,20}KEY-----)?", _always),
    (SECRET, _START + r"(?:sk-|wm_|gh[pousr]_|github_pat_|xox[abprs]-)[0-9A-Za-z_-]{20,}", _always),
    (SECRET, _START + r"(?:AKIA[0-9A-Z]{16}|eyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]{10,})", _always),
    (SECRET, r"(?i:bearer) (?P<value>[0-9A-Za-z._~+/=-]{20,})", _always),
    (SECRET, r"://[^\s:/@]{1,64}:(?P<value>[^\s/@]{1,128})@", _always),
    (
        SECRET,
        r"(?i:password|passwd|passcode|secret|token|api[ _-]?key|密码|口令|密钥)[\"']?"
        rf"(?: ?[:=：是为] ?| is )[\"']?(?P<value>{_PRINTABLE}{{6,}})",
        # "The password is required" holds no password.
        lambda value: not value.strip(".:!?*_()[]").replace("-", "").isalpha(),
    ),
    ("EMAIL", r"(?<![0-9A-Za-z._%+-])[0-9A-Za-z._%+-]{1,64}@(?:[0-9A-Za-z-]{1,63}\.){1,8}[A-Za-z]{2,24}", _always),
    ("ID", _START + r"[0-9]{17}[0-9Xx]" + _END, lambda value: ric.calc_check_digit(value) == value[-1].upper()),
    ("ID", _START + r"[0-9]{3}-[0-9]{2}-[0-9]{4}" + _END, _always),
    ("CARD", _START + r"[3-6](?:[ -]?[0-9]){14,18}" + _END, lambda value: luhn.is_valid(re.sub(r"\D", "", value))),
    ("CARD", _START + r"[A-Z]{2}[0-9]{2}(?: ?[0-9A-Z]{4}){2,7}(?: ?[0-9A-Z]{1,3})?" + _END, iban.is_valid),
    ("PHONE", r"(?<![0-9A-Za-z])\+[1-9](?:[ .()-]{0,2}[0-9]){7,14}" + _END, _is_phone),
    ("PHONE", _START + r"(?:1[3-9][0-9][ -]?[0-9]{4}[ -]?[0-9]{4}|0[1-9][0-9]{1,2}-[0-9]{7,8})" + _END, _is_phone),
    ("PHONE", _START + r"(?:1[ .-])?(?:\([2-9][0-9]{2}\) ?|[2-9][0-9]{2}[.-])[0-9]{3}[.-][0-9]{4}" + _END, _is_phone),
    ("HOST", _START + r"(?:[0-9]{1,3}\.){3}[0-9]{1,3}" + _END, _is_internal_address),
    ("HOST", _START + r"(?:[0-9A-Za-z-]{1,63}\.){1,8}(?:internal|intranet|corp|local|lan)" + _END, _always),
]
_RULES = [(kind, re.compile(pattern), confirms) for kind, pattern, confirms in _PATTERNS]


def replace_identifiers(text: str, stand_in: Callable[[str, str], str]) -> str:
    """Puts `stand_in(kind, value)` in the place of each identifier."""
    for kind, pattern, confirms in _RULES:
        group = "value" if "value" in pattern.groupindex else 0
        pieces, position = [], 0
        for match in pattern.finditer(text):
            if confirms(match[group]):
                pieces += [text[position : match.start(group)], stand_in(kind, match[group])]
                position = match.end(group)
        text = "".join([*pieces, text[position:]])
    return text


def map_strings(value: Any, change: Callable[[str], str]) -> Any:
    """A copy of a JSON value with `change` applied to every string, keys included."""
    match value:
        case str():
            return change(value)
        case dict():
            return {map_strings(key, change): map_strings(item, change) for key, item in value.items()}
        case list() | tuple():
            return [map_strings(item, change) for item in value]
    return value
