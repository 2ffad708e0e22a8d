"""Rows as plain data. They refer to other rows by name, so that they mean the same in another database."""

from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Field, Model

Data = dict[str, Any]


@dataclass(frozen=True)
class Kind:
    model: type[Any]
    key: str = ""  # Finds the same row again. Without one, all rows are replaced.
    also: tuple[str, ...] = ()  # Fields that admin does not edit.
    parts: dict[str, "Kind"] = field(default_factory=dict)  # By their related name.

    def fields(self, parent: type[Model] | None) -> list["Field[Any, Any]"]:
        every = (*self.model._meta.fields, *self.model._meta.many_to_many)
        wanted = (one for one in every if (one.editable or one.name in self.also) and not one.primary_key)
        return [one for one in wanted if not (parent and one.related_model is parent)]

    def as_data(self, row: Model, parent: type[Model] | None = None) -> Data:
        """Leaves out the fields that have their default value."""
        data = {}
        for one in self.fields(parent):
            value = getattr(row, one.name)
            if one.many_to_many:
                value = sorted(other.name for other in value.all())
            elif one.is_relation and value:
                value = value.name
            if value not in (one.get_default(), []):
                data[one.name] = value
        for name, kind in self.parts.items():
            rows = getattr(row, name).all()
            listed = [kind.as_data(part, self.model) for part in rows]
            if listed:
                data[name] = listed if rows.ordered else sorted(listed, key=str)
        return data

    def store(self, data: Data, row: Any, parent: type[Model] | None = None) -> None:
        fields = self.fields(parent)
        if unknown := data.keys() - {one.name for one in fields} - self.parts.keys():
            raise ValidationError(f"There is no setting named {min(unknown)}.")
        for one in (one for one in fields if not one.many_to_many):
            value = data.get(one.name, one.get_default())
            setattr(row, one.name, named(one.related_model, value) if one.is_relation and value else value)
        row.full_clean(exclude=[one.name for one in fields if one.name not in data and one.name != self.key])
        row.save()
        for one in (one for one in fields if one.many_to_many):
            getattr(row, one.name).set([named(one.related_model, name) for name in data.get(one.name, ())])
        for name, kind in self.parts.items():
            (related := getattr(row, name)).all().delete()
            for part in data.get(name, ()):
                kind.store(part, kind.model(**{related.field.name: row}), self.model)


def named(model: Any, name: str) -> Any:
    match list(model.objects.filter(name=name)[:2]):
        case [row]:
            return row
        case []:
            raise ValidationError(f"There is no {model._meta.verbose_name} “{name}” here. Add it first.")
    raise ValidationError(f"Several {model._meta.verbose_name_plural} are named “{name}” here.")
