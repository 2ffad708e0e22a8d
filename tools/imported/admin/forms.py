from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from unfold import widgets
from unfold.admin import TabularInline
from unfold.forms import PaginationInlineFormSet

from permissions.models import Role
from tools.catalogue.registry import coded_tools
from tools.imported.definitions import PLACEHOLDER, Place, is_plain_path, is_reserved
from tools.imported.models import Argument, ImportedTool, Kind
from tools.imported.restrictions import KEY_FIELDS
from tools.imported.systems import HTTP_API
from tools.models import Connection


def _roles(**more: Any) -> "forms.ModelMultipleChoiceField[Role]":
    widget = widgets.UnfoldAdminCheckboxSelectMultipleWidget
    return forms.ModelMultipleChoiceField(Role.objects.all(), widget=widget, label=_("Grant to"), **more)


class GrantForm(forms.Form):
    roles = _roles()


class ToolForm(forms.ModelForm[ImportedTool]):
    roles = _roles(required=False, help_text=_("These roles get the label. Take it away on a role's own page."))

    class Meta:
        widgets = {"does": widgets.UnfoldAdminTextareaWidget({"rows": 3})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if isinstance(field := self.fields.get("connection"), forms.ModelChoiceField):
            field.queryset = Connection.objects.filter(system=HTTP_API.name)

    def clean_name(self) -> str:
        if (name := str(self.cleaned_data["name"])) in coded_tools():
            raise forms.ValidationError(_("A coded tool has this name."))
        return name

    def clean_path(self) -> str:
        if not is_plain_path(path := str(self.cleaned_data["path"])):
            raise forms.ValidationError(_("Start with one slash, and leave out the host, any query, spaces and “..”."))
        return path

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("domain") == "" and any(map(self.cleaned_data.get, KEY_FIELDS)):
            self.add_error("domain", _("Name the data domain that these keys belong to."))


class _ArgumentForm(forms.ModelForm[Argument]):
    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        if self.cleaned_data.get("hidden") and self.instance.required:
            self.add_error("hidden", _("A required argument cannot be hidden."))
        if "place" in self.cleaned_data:
            self._check(Argument(**{name: self.cleaned_data[name] for name in ("name", "place", "type", "choices")}))

    def _check(self, argument: Argument) -> None:
        if is_reserved(argument.name, argument.place):
            self.add_error("name", _("This name could set credentials or steer the request."))
        if argument.choices and argument.type == Argument.Type.BOOLEAN:
            self.add_error("choices", _("An argument of the type “Yes or no” cannot have choices."))
        try:
            argument.as_parameter()
        except ValueError:
            self.add_error("choices", _("These must be numbers of that type."))


class _EndpointArguments(PaginationInlineFormSet):
    def clean(self) -> None:
        super().clean()
        if any(self.errors) or not self.instance.path:
            return
        rows = [form.cleaned_data for form in self.forms if form.cleaned_data and not form.cleaned_data["DELETE"]]
        in_path = {row["name"] for row in rows if row["place"] == Place.PATH}
        if unmatched := in_path ^ set(PLACEHOLDER.findall(self.instance.path)):
            names = ", ".join(sorted(unmatched))
            raise forms.ValidationError(
                _("Each {placeholder} needs one argument that goes in the path. Check: %s.") % names
            )


class EndpointArguments(TabularInline):
    model, form, formset = Argument, _ArgumentForm, _EndpointArguments
    fields = ["name", "place", "type", "choices", "description", "required"]
    extra = 0
    hide_title = True

    def formfield_for_choice_field(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.name == "place":
            kwargs["choices"] = [choice for choice in db_field.choices if choice[0] != Place.BODY]
        return super().formfield_for_choice_field(db_field, request, **kwargs)


class ImportedArguments(TabularInline):
    model, form = Argument, _ArgumentForm
    fields = ["name", "place", "required", "description", "hidden"]
    readonly_fields = ["name", "place", "required"]
    extra = max_num = 0
    can_delete = False
    hide_title = True


def inline_for(row: ImportedTool | None) -> type[TabularInline]:
    return ImportedArguments if row and row.kind != Kind.ENDPOINT else EndpointArguments
