"""Finds the people in a CSV file or workbook."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from knowledge import parsers
from knowledge.parsers.strings import one_line, searchable
from tools.plugin import ToolError
from tools.plugin.isolation import Slots, isolated
from tools.sentences import translated

MAX_MEGABYTES, MAX_PEOPLE = 5, 10_000
_READERS = Slots(1)
# A few Chinese names among English ones are too little to detect GBK by, and come out like this.
_GARBLED = re.compile("[\xa1-\xff]{4}|[a-z]\xa8[\xa1-\xba]", re.I)
# In each, an earlier name wins over a later one.
HEADINGS = {
    "username": ["username", "login", "loginname", "account", "user", "用户名", "账号", "帐号", "登录名"],
    "name": ["fullname", "name", "displayname", "employeename", "姓名", "员工姓名"],
    "first": ["firstname", "givenname"],
    "last": ["lastname", "surname", "familyname"],
    "email": ["workemail", "email", "emailaddress", "mail", "mailaddress", "企业邮箱", "邮箱", "电子邮箱", "电子邮件"],
    "department": ["department", "dept", "部门", "所属部门"],
    "roles": ["roles", "角色"],
}


@dataclass(frozen=True)
class Entry:
    place: str
    username: str
    name: str
    email: str
    department: str
    roles: str


@dataclass
class Roster:
    entries: list[Entry]
    notes: list[str]


def read_roster(data: bytes, filename: str) -> Roster:
    if len(data) > MAX_MEGABYTES * 2**20:
        raise ValidationError(_("A file may have at most %d MB.") % MAX_MEGABYTES)
    try:
        sheets = isolated(parsers.tables, data, filename, slots=_READERS, seconds=30, memory=2 * 2**30)
    except (parsers.Unreadable, ToolError) as error:
        raise ValidationError(translated(str(error))) from None
    roster = Roster([], [])
    if any(_GARBLED.search(cell) for _name, rows in sheets for row in rows for cell in row):
        sheets = _read_as_chinese(data)
        roster.notes.append(_("The file was read as Chinese (GBK). Check the names."))
    for name, rows in sheets:
        for entry in _entries(rows, f"{name} " * (len(sheets) > 1), roster.notes):
            roster.entries.append(entry)
            if len(roster.entries) > MAX_PEOPLE:
                raise ValidationError(_("A file may list at most %s people.") % f"{MAX_PEOPLE:,}")
    if not roster.entries:
        raise ValidationError(
            _("Nobody was found. The file needs a row of headings with “username” or “email”, and people below it.")
        )
    return Roster(roster.entries, list(dict.fromkeys(roster.notes))[:20])


def _read_as_chinese(data: bytes) -> list[tuple[str, list[list[str]]]]:
    try:
        return parsers.tables(data.decode("gb18030").encode("utf-8-sig"), "list.csv")
    except (UnicodeDecodeError, parsers.Unreadable):
        raise ValidationError(_("Some names in the file look garbled. Save it as XLSX, or as CSV in UTF-8.")) from None


def _entries(rows: list[list[str]], sheet: str, notes: list[str]) -> Iterator[Entry]:
    columns: dict[str, int] = {}
    for number, row in enumerate(rows, 1):
        cells = [one_line(searchable(cell)) for cell in row] if any(row) else []
        if heads := _columns(cells):
            columns = heads
            if unused := [cell for place, cell in enumerate(cells) if cell and place not in columns.values()]:
                notes.append(_("Columns that are not used: %s") % ", ".join(unused)[:300])
        elif columns and any(cells):
            found = dict.fromkeys(HEADINGS, "") | {key: "".join(cells[at : at + 1]) for key, at in columns.items()}
            found["name"] = found["name"] or one_line(f"{found['first']} {found['last']}")
            place = sheet + _("row %d") % number
            if _is_a_remark(found, columns):
                notes.append(
                    _("Left out, because it names nobody: %(place)s (%(text)s)")
                    % {"place": place, "text": one_line(" ".join(cells))[:60]}
                )
            else:
                yield Entry(place, *(found[key] for key in ("username", "name", "email", "department", "roles")))


def _columns(cells: list[str]) -> dict[str, int]:
    """Nothing, unless this is a row of headings."""
    spelled = [re.sub(r"\(.*\)|[\W_]", "", unicodedata.normalize("NFKC", cell)).casefold() for cell in cells]
    chosen = {key: next((name for name in names if name in spelled), "") for key, names in HEADINGS.items()}
    chosen = {key: name for key, name in chosen.items() if name}
    # A person may be called `user`, but then the rest of the row is no heading.
    if not chosen.keys() & {"username", "email"} or (
        len(chosen) < 2 and chosen.get("username") in ("user", "account", "login")
    ):
        return {}
    if twice := next((name for name in chosen.values() if spelled.count(name) > 1), None):
        raise ValidationError(_("Two columns are headed “%s”. Keep one.") % cells[spelled.index(twice)])
    return {key: spelled.index(name) for key, name in chosen.items()}


def _is_a_remark(found: dict[str, str], columns: dict[str, int]) -> bool:
    """A total or a footnote fills one cell with words, where a person fills several."""
    worded = [key for key in columns if re.search(r"[^\W\d]", found[key])]
    return (
        len(columns) > 1
        and len(worded) < 2
        and "@" not in found["email"]
        and not (found["username"].isdigit() and worded == ["name"])
    )
