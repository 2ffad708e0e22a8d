"""Finds the people in a CSV file or workbook."""

import re
import unicodedata
from dataclasses import astuple, dataclass

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from common.translation.sentences import translated
from knowledge import parsers
from knowledge.parsers.formatting.strings import one_line, searchable
from tools.plugin import ToolError
from tools.plugin.helpers.isolation import Slots, isolated

MAX_MEGABYTES, MAX_PEOPLE = 5, 10_000
_READERS = Slots(1)
# A few Chinese names among English ones are too little to detect GBK by, and come out like this.
_GARBLED = re.compile("[\xa1-\xff]{4}|[a-z]\xa8[\xa1-\xba]", re.I)
_TOTAL = re.compile(r"((grand |sub-?)?totals?|合计|总计|小计|共计)[\W\d]*人?", re.I)
# The headings that name each column, in order of preference.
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
class PeopleFile:
    entries: list[Entry]
    notes: list[str]
    left_out: list[str]


def read_people_file(data: bytes, filename: str) -> PeopleFile:
    if len(data) > MAX_MEGABYTES * 2**20:
        raise ValidationError(_("A file may have at most %d MB.") % MAX_MEGABYTES)
    try:
        sheets = isolated(parsers.read_tables, data, filename, slots=_READERS, seconds=30, memory=2 * 2**30)
    except (parsers.Unreadable, ToolError) as error:
        raise ValidationError(translated(str(error))) from None
    people_file = PeopleFile([], [], [])
    if any(_GARBLED.search(cell) for _name, rows in sheets for row in rows for cell in row):
        sheets = _read_as_chinese(data)
        people_file.notes.append(_("The file was read as Chinese (GBK). Check the names."))
    for name, rows in sheets:
        _read_sheet(rows, f"{name} " if len(sheets) > 1 else "", people_file)
    if not people_file.entries:
        raise ValidationError(
            _("Nobody was found. The file needs a row of headings with “username” or “email”, and people below it.")
        )
    return PeopleFile(people_file.entries, list(dict.fromkeys(people_file.notes))[:20], people_file.left_out)


def _read_as_chinese(data: bytes) -> list[tuple[str, list[list[str]]]]:
    try:
        return parsers.read_tables(data.decode("gb18030").encode("utf-8-sig"), "list.csv")
    except (UnicodeDecodeError, parsers.Unreadable):
        raise ValidationError(_("Some names in the file look garbled. Save it as XLSX, or as CSV in UTF-8.")) from None


def _read_sheet(rows: list[list[str]], sheet: str, people_file: PeopleFile) -> None:
    """Each row that holds anything is headings, an entry, or named as left out."""
    columns: dict[str, int] = {}
    headings: list[str] = []
    listed = {astuple(one)[1:] for one in people_file.entries}
    is_below_the_list = False
    for number, row in enumerate(rows, 1):
        cells = [one_line(searchable(cell)) for cell in row] if any(row) else []
        heads = _columns(cells)
        # A person may be called `mail`, so one heading alone starts no second table.
        if heads and (not columns or len(heads) > 1 or cells == headings):
            columns, headings, is_below_the_list = heads, cells, False
            if unused := [cell for place, cell in enumerate(cells) if cell and place not in columns.values()]:
                people_file.notes.append(_("Columns that are not used: %s") % ", ".join(unused)[:300])
            continue
        if not any(cells):
            is_below_the_list = True
            continue
        found = dict.fromkeys(HEADINGS, "") | {key: "".join(cells[at : at + 1]) for key, at in columns.items()}
        found["name"] = found["name"] or one_line(f"{found['first']} {found['last']}")
        values = tuple(found[key] for key in ("username", "name", "email", "department", "roles"))
        place, reason = sheet + _("row %d") % number, ""
        if not columns:
            reason = _("No row of headings stands above it.")
        elif not any(values):
            reason = _("The columns that are used are empty.")
        elif values in listed:
            reason = _("It repeats an earlier row.")
        elif _is_a_total(cells) or (is_below_the_list and _is_a_footnote(cells)):
            reason, is_below_the_list = _("It looks like a total or a footnote."), True
        if reason:
            people_file.left_out.append(f"{place} ({one_line(' '.join(cells))[:60]}): {reason}")
        else:
            people_file.entries.append(Entry(place, *values))
            listed.add(values)
            is_below_the_list = False
        if max(len(people_file.entries), len(people_file.left_out)) > MAX_PEOPLE:
            raise ValidationError(_("A file may list at most %s people.") % f"{MAX_PEOPLE:,}")


def _columns(cells: list[str]) -> dict[str, int]:
    """The position of each known column. It is empty unless this is a row of headings."""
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


def _is_a_total(cells: list[str]) -> bool:
    return bool(_TOTAL.fullmatch(" ".join(filter(None, cells))))


def _is_a_footnote(cells: list[str]) -> bool:
    """One cell of words that could be no username or address."""
    filled = set(filter(None, cells))
    return len(filled) == 1 and not re.fullmatch(r"[\w.+-]+|\S+@\S+", filled.pop())
