"""Removes the rows and fields that a person may not see, before anything else reads a result."""

import typing
from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from audit.redaction import storable
from permissions.models import FieldPolicy
from permissions.rights import Rights
from tools.plugin import Mark, Record

_FORBIDDEN = object()


def _parts(annotation: Any) -> Iterator[Any]:
    yield annotation
    for argument in typing.get_args(annotation):
        yield from _parts(argument)


@cache
def marked(model: type[BaseModel], mark: Mark) -> tuple[str, ...]:
    """Also finds a mark inside a union or list, as in `Annotated[float, Mark.SENSITIVE] | None`."""
    return tuple(
        name for name, field in model.model_fields.items() if mark in (*field.metadata, *_parts(field.annotation))
    )


def models_within(model: type[BaseModel]) -> set[type[BaseModel]]:
    found, unread = set(), [model]
    while unread:
        if (one := unread.pop()) not in found:
            found.add(one)
            parts = (part for field in one.model_fields.values() for part in _parts(field.annotation))
            unread += [part for part in parts if isinstance(part, type) and issubclass(part, BaseModel)]
    return found


class RightsFilter:
    def __init__(self, rights: Rights) -> None:
        self.rights = rights
        self.personal_values: set[str] = set()

    def apply(self, value: Any) -> Any:
        """Plain JSON. A forbidden record is left out of a list, and is null elsewhere, just as a missing one is."""
        kept = self._visit(value, personal=False)
        return None if kept is _FORBIDDEN else kept

    def _visit(self, value: Any, *, personal: bool) -> Any:
        match value:
            case BaseModel():
                return self._model(value, personal=personal)
            case list() | tuple() | set():
                return [kept for item in value if (kept := self._visit(item, personal=personal)) is not _FORBIDDEN]
            case dict():
                items = ((storable(str(key)), self._visit(item, personal=personal)) for key, item in value.items())
                return {key: kept for key, kept in items if kept is not _FORBIDDEN}
            case str():
                if personal:
                    self.personal_values.add(storable(value))
                return storable(value)
        return to_jsonable_python(value, inf_nan_mode="null")

    def _model(self, value: BaseModel, *, personal: bool) -> Any:
        model = type(value)
        domain = value.domain if isinstance(value, Record) else ""
        marks = (Mark.REGION, Mark.DEPARTMENT, Mark.OWNER)
        place = {mark.value: getattr(value, name) for mark in marks for name in marked(model, mark)}
        if domain and not self.rights.row_scope(domain).allows(**place):
            return _FORBIDDEN

        shown: dict[str, Any] = {}
        for name in model.model_fields:
            field = getattr(value, name)
            if name in marked(model, Mark.SENSITIVE):
                granted = {
                    access for access, rows in self.rights.fields.get((domain, name), []) if rows.allows(**place)
                }
                if not granted:
                    continue
                if FieldPolicy.Access.SHOW not in granted:
                    shown[name] = _masked(field)
                    continue
            kept = self._visit(field, personal=personal or name in marked(model, Mark.PERSONAL))
            shown[name] = None if kept is _FORBIDDEN else kept
        return shown


def _masked(value: Any) -> str:
    """The end of a short text, or of a number, would give most of it away."""
    return "****" + (storable(value[-4:]) if isinstance(value, str) and len(value) >= 8 else "")
