"""Notices that what a form edits was changed after the form was opened, and keeps what the person typed.

A page carries the values that it opened with. Comparing them with the stored and the posted values shows who changed
what, so the person's own changes can be applied to the newer version for them to check.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.core import signing
from django.core.exceptions import BadRequest
from django.forms.utils import pretty_name
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext as _

OPENED = "opened_with"
Values = dict[str, Any]
_MANY = (forms.MultipleChoiceField, forms.ModelMultipleChoiceField)


class FormVersion:
    """Give it unbound forms that hold what is stored now, and include `stale_form.html` inside the page's form.

    If `is_stale`, save nothing and show those same forms: they then hold the person's changes too.
    `secrets` is a digest of what the password fields stand for.
    """

    def __init__(self, request: HttpRequest, form: Any, formsets: Sequence[Any] = (), *, secrets: str = "") -> None:
        self.request, self.secrets = request, secrets
        self.changed: list[str] = []
        self.notes: list[str] = []
        fields = self._values_of(form)
        rows = {
            one.prefix: {str(row.instance.pk): self._values_of(row) for row in one.initial_forms} for one in formsets
        }
        now = {"fields": fields, "rows": rows}
        self.stamp = signing.dumps(now, salt=OPENED, compress=True)
        opened = _read(request.POST[OPENED]) if OPENED in request.POST else now
        self.is_stale = opened != now
        if not self.is_stale:
            return
        self.changed = [_label(form, name) for name, value in fields.items() if opened["fields"].get(name) != value]
        self._reapply(form, form.prefix, opened["fields"])
        for formset in formsets:
            if (earlier := opened["rows"].get(formset.prefix, {})) != rows[formset.prefix]:
                self.changed.append(str(capfirst(formset.model._meta.verbose_name_plural)))
            self._reapply_rows(formset, earlier)

    def _values_of(self, form: Any) -> Values:
        values = {}
        for name, field in form.fields.items():
            if field.disabled or field.widget.is_hidden:
                continue
            value = field.prepare_value(form.get_initial_for_field(field, name))
            if isinstance(field, _MANY):
                value = sorted(map(str, value or ()))
            elif isinstance(field.widget, forms.MultiWidget):
                value = field.widget.decompress(value)
            values[name] = self.secrets if isinstance(field.widget, forms.PasswordInput) else value
        return dict(json.loads(json.dumps(values, default=str)))

    def _typed(self, form: Any, prefix: str | None, opened: Values) -> Iterator[tuple[str, Any]]:
        """The fields that the person changed, with their values."""
        for name in (name for name in form.fields if name in opened):
            field, posted_as = form.fields[name], f"{prefix}-{name}" if prefix else name
            value = field.widget.value_from_datadict(self.request.POST, self.request.FILES, posted_as)
            if isinstance(field.widget, forms.PasswordInput | forms.FileInput):
                if value:  # A page never holds these.
                    self.notes.append(_("%s: enter it again.") % _label(form, name))
            elif not field.disabled and _differs(field, opened[name], value):
                yield name, value

    def _reapply(self, form: Any, prefix: str | None, opened: Values) -> None:
        now = self._values_of(form)
        for name, value in self._typed(form, prefix, opened):
            field = form.fields[name]
            if isinstance(field, _MANY):
                before, typed = set(opened[name]), set(value)
                value = sorted((set(now[name]) - (before - typed)) | (typed - before))
            elif now[name] != opened[name] and _differs(field, now[name], value):
                about = {"field": _label(form, name), "value": _in_words(field, now[name])}
                self.notes.append(_("%(field)s: what you entered would replace the newer value, “%(value)s”.") % about)
            form.initial[name] = field.bound_data(value, None)
            # Where Django puts a field's first value into the page, that must stay the stored one.
            form.data.setlist(form.add_initial_prefix(name), now[name] if isinstance(now[name], list) else [now[name]])

    def _reapply_rows(self, formset: Any, opened: dict[str, Values]) -> None:
        stored, posted = {str(row.instance.pk): row for row in formset.initial_forms}, self.request.POST
        total = posted.get(formset.add_prefix("TOTAL_FORMS"), "")[:4]
        for number in range(int(total) if total.isdecimal() else 0):
            prefix = formset.add_prefix(number)
            pk = posted.get(f"{prefix}-{formset.model._meta.pk.name}", "")
            if pk in stored:
                self._reapply(stored[pk], prefix, opened.get(pk, {}))
                continue
            row = formset.empty_form
            before = opened.get(pk) or self._values_of(row)
            typed = dict(self._typed(row, prefix, before))
            if not typed or "DELETE" in typed:
                continue
            if pk in opened:
                for name, value in typed.items():
                    about = {"field": _label(row, name), "value": _in_words(row.fields[name], value)}
                    self.notes.append(_("%(field)s: you entered “%(value)s” in a row that has been removed.") % about)
            else:
                row.prefix = formset.add_prefix(len(formset.forms))
                self._reapply(row, prefix, before)
                formset.forms.append(row)
                formset.extra += 1


def _read(stamp: str) -> Values:
    try:
        return dict(signing.loads(stamp, salt=OPENED))
    except signing.BadSignature:
        raise BadRequest("The form was not made here.") from None


def _differs(field: forms.Field, shown: Any, typed: Any) -> bool:
    # A browser sends every line break as CR LF.
    shown, typed = (one.replace("\r\n", "\n") if isinstance(one, str) else one for one in (shown, typed))
    try:
        return field.has_changed(shown if isinstance(field, forms.ModelChoiceField) else field.to_python(shown), typed)
    except forms.ValidationError:
        return True


def _label(form: Any, name: str) -> str:
    return str(form.fields[name].label or pretty_name(name))


def _in_words(field: forms.Field, value: Any) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    names = {str(choice): str(name) for choice, name in getattr(field, "choices", ())}
    values = value if isinstance(value, list) else ["" if value is None else value]
    return ", ".join(names.get(str(one), str(one)) for one in values)
