from typing import Any

import pydantic
from django import forms
from django.apps import apps
from django.utils.translation import gettext_lazy as _
from unfold.forms import PaginationInlineFormSet
from unfold.widgets import UnfoldAdminTextareaWidget, UnfoldAdminTextInputWidget

from common.translation.messages import from_pydantic
from tools.builtin.sql import stored
from tools.builtin.sql.models import Column, Metric, Table
from tools.plugin.admin import translated


def in_words(error: pydantic.ValidationError) -> list[str]:
    said = ((".".join(map(str, one["loc"])), from_pydantic(one)) for one in error.errors())
    return [f"{where}: {translated(what)}" if where else translated(what) for where, what in said]


class MeaningsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(" = ".join, value.items())) if isinstance(value, dict) else value

    def clean(self, value: Any) -> dict[str, str]:
        lines = [line.partition("=") for line in super().clean(value).splitlines() if line.strip()]
        if not all(meaning.strip() for _, _, meaning in lines):
            raise forms.ValidationError(_("Write each line as: value = meaning"))
        return {stored_value.strip(): meaning.strip() for stored_value, _, meaning in lines}

    def has_changed(self, initial: Any, data: Any) -> bool:
        return str(self.prepare_value(initial or "")).splitlines() != (data or "").splitlines()


class ColumnForm(forms.ModelForm[Column]):
    meanings = MeaningsField(
        label=_("Meanings"),
        required=False,
        widget=UnfoldAdminTextareaWidget({"rows": 2}),
        help_text=_("One on each line: value = meaning"),
    )


class TableForm(forms.ModelForm[Table]):
    new_domain = forms.SlugField(
        label=_("New domain"),
        required=False,
        max_length=100,
        widget=UnfoldAdminTextInputWidget,
        help_text=_("If none of those above fits."),
    )

    def clean(self) -> dict[str, Any]:
        if name := self.cleaned_data.get("new_domain"):
            self.cleaned_data["domain"] = apps.get_model("permissions.DataDomain").objects.get_or_create(name=name)[0]
        return self.cleaned_data


class ColumnsFormSet(PaginationInlineFormSet):
    def clean(self) -> None:
        super().clean()
        self.instance.edited_columns = {form.instance.pk: form.instance for form in self}


class MetricsFormSet(forms.BaseInlineFormSet[Metric, Table, Any]):
    """Comes last on the page, so it checks the table, its columns and its metrics together."""

    def clean(self) -> None:
        from tools.builtin.sql.layer_problems import problems_of

        super().clean()
        table, connection = self.instance, self.instance.database.connection
        columns = table.columns.in_bulk() | getattr(table, "edited_columns", {})
        metrics = [form.instance for form in self if form.instance.name and not form.cleaned_data.get("DELETE")]
        layer = stored.layer_of(connection.name)
        try:
            layer.tables[table.name] = stored.as_data(table, columns.values(), metrics)
        except pydantic.ValidationError as error:
            raise forms.ValidationError(in_words(error)) from None
        if problems := problems_of(layer, table.name, connection.address):
            raise forms.ValidationError(list(map(translated, problems)))
