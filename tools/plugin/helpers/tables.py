"""Rows as a file for a spreadsheet."""

import csv
import io
import json
import re
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠](?!(?<=^-)\d+(?:\.\d+)?\Z)")


def columns_of(rows: list[dict[str, Any]]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row))


def file_name(stem: str, suffix: str, *, is_partial: bool) -> str:
    """A file travels without the step that made it, so its name says if rows are missing."""
    if is_partial:
        stem = _("%(name)s (partial)") % {"name": stem}
    return f"{stem}.{suffix}"


def as_csv(rows: list[dict[str, Any]], columns: Sequence[str]) -> bytes:
    """With a byte order mark, without which Excel cannot read Chinese."""
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(map(_cell, columns))
    table.writerows([_cell(row.get(name)) for name in columns] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
