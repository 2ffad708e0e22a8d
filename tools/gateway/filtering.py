"""Removes the rows and fields that a person may not see, before anything else reads a result."""

import typing
from collections.abc import Iterator
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from common.text import storable
from permissions.models import FieldPolicy
from permissions.rights import Rights
from privacy.finding.numbers import entries_in
from tools.plugin import Mark, Marks, Record, Tool

_FORBIDDEN = object()
_HIDDEN = object()
_ROW_MARKS = (Mark.REGION, Mark.DEPARTMENT, Mark.OWNER)
Place = dict[str, Any]


def _parts(annotation: Any) -> Iterator[Any]:
    yield annotation
    for argument in typing.get_args(annotation):
        yield from _parts(argument)


def marked(model: type[BaseModel], mark: Mark) -> tuple[str, ...]:
    """Also finds a mark inside a union or list, as in `Annotated[float, Mark.SENSITIVE] | None`."""
    return tuple(
        name for name, field in model.model_fields.items() if mark in (*field.metadata, *_parts(field.annotation))
    )


@cache
def _marked_fields(model: type[BaseModel]) -> tuple[list[tuple[str, str]], list[tuple[str, bool, bool]]]:
    """The fields of a row's region, department or owner, and whether each field is sensitive and personal."""
    sensitive, personal = marked(model, Mark.SENSITIVE), marked(model, Mark.PERSONAL)
    row_fields = [(mark.value, name) for mark in _ROW_MARKS for name in marked(model, mark)]
    return row_fields, [(name, name in sensitive, name in personal) for name in model.model_fields]


def models_within(model: type[BaseModel]) -> set[type[BaseModel]]:
    found, unread = set(), [model]
    while unread:
        if (one := unread.pop()) not in found:
            found.add(one)
            parts = (part for field in one.model_fields.values() for part in _parts(field.annotation))
            unread += [part for part in parts if isinstance(part, type) and issubclass(part, BaseModel)]
    return found


def personal_arguments(tool: Tool, arguments: dict[str, Any]) -> set[str]:
    """The values of the arguments that are marked personal, or have the name of one of the tool's personal keys."""
    keys = list(_personal_fields(tool.input))
    if tool.marks:
        keys += tool.marks.keys.get(Mark.PERSONAL, ())
    collector = RightsFilter(Rights())
    if keys:
        collector.apply(arguments, Marks("", {Mark.PERSONAL: keys}))
    return collector.personal_values - {""}


@lru_cache(maxsize=512)
def _personal_fields(model: type[BaseModel]) -> tuple[str, ...]:
    return tuple(name for one in models_within(model) for name in marked(one, Mark.PERSONAL))


class RightsFilter:
    def __init__(self, rights: Rights) -> None:
        self.rights = rights
        self.personal_values: set[str] = set()

    def apply(self, value: Any, marks: Marks | None = None) -> Any:
        """Plain JSON. A forbidden record is left out of a list, and is null elsewhere, just as a missing one is."""
        kept = self._visit(value)
        if marks:
            kept = _UntypedFilter(self, marks).visit(kept, None)
        return None if kept is _FORBIDDEN else kept

    def note_personal(self, value: Any, field: str = "") -> None:
        """Collects the values in a personal field, which must be plain JSON."""
        self.personal_values.update(entries_in(value, field))

    def _visit(self, value: Any) -> Any:
        match value:
            case str():
                return storable(value)
            case None | int():
                return value
            case Decimal():
                return to_jsonable_python(float(value), inf_nan_mode="null")
            case BaseModel():
                return self._model(value)
            case list() | tuple() | set():
                return [kept for item in value if (kept := self._visit(item)) is not _FORBIDDEN]
            case dict():
                items = ((storable(str(key)), self._visit(item)) for key, item in value.items())
                return {key: kept for key, kept in items if kept is not _FORBIDDEN}
        return to_jsonable_python(value, inf_nan_mode="null")

    def _model(self, value: BaseModel) -> Any:
        model = type(value)
        domain = value.domain if isinstance(value, Record) else ""
        row_fields, fields = _marked_fields(model)
        place = {kind: getattr(value, name) for kind, name in row_fields}
        if domain and not self.rights.row_scope(domain).allows(**place):
            return _FORBIDDEN

        shown: dict[str, Any] = {}
        for name, is_sensitive, is_personal in fields:
            field = getattr(value, name)
            if is_sensitive:
                field = self.guarded(field, domain, name, place)
            if field is not _HIDDEN:
                kept = self._visit(field)
                shown[name] = None if kept is _FORBIDDEN else kept
                if is_personal:
                    self.note_personal(shown[name], name)
        return shown

    def guarded(self, value: Any, domain: str, name: str, place: Place) -> Any:
        granted = {access for access, rows in self.rights.policies(domain, name) if rows.allows(**place)}
        return value if FieldPolicy.Access.SHOW in granted else _masked(value) if granted else _HIDDEN


class _UntypedFilter:
    """An object with a region, department or owner is a row. If rows are restricted, all outside them is removed."""

    def __init__(self, typed: RightsFilter, marks: Marks) -> None:
        self.typed, self.domain = typed, marks.domain
        self.names = {mark: {name.casefold(): name for name in marks.keys.get(mark, ())} for mark in Mark}
        self.scope = typed.rights.row_scope(marks.domain)
        self.is_restricted = any(self.names[mark] for mark in _ROW_MARKS) and not self.scope.everything

    def visit(self, value: Any, row: Place | None) -> Any:
        if isinstance(value, list):
            return [kept for item in value if (kept := self.visit(item, row)) is not _FORBIDDEN]
        is_outside_rows = self.is_restricted and row is None
        if not isinstance(value, dict):
            return _FORBIDDEN if is_outside_rows else value
        place = {
            mark.value: str(item)
            for mark in _ROW_MARKS
            for key, item in value.items()
            if key.casefold() in self.names[mark]
        }
        if place and self.is_restricted and not self.scope.allows(**place):
            return _FORBIDDEN
        shown = dict(self._fields(value, place or row))
        return _FORBIDDEN if is_outside_rows and not place and not any(shown.values()) else shown

    def _fields(self, value: dict[str, Any], row: Place | None) -> Iterator[tuple[str, Any]]:
        for key, item in value.items():
            if name := self.names[Mark.SENSITIVE].get(key.casefold()):
                item = self.typed.guarded(item, self.domain, name, row or {})
            if item is not _HIDDEN and (kept := self.visit(item, row)) is not _FORBIDDEN:
                if key.casefold() in self.names[Mark.PERSONAL]:
                    self.typed.note_personal(kept, key)
                yield key, kept


def _masked(value: Any) -> str:
    """Shows the last four characters, except of a short text or a number, which they would give away."""
    return "****" + (storable(value[-4:]) if isinstance(value, str) and len(value) >= 8 else "")
