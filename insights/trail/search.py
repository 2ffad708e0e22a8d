"""What an auditor can ask of the audit trail, on the page and on the command line alike."""

import re
from datetime import datetime, time
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from audit.chain import record
from audit.models import Event
from permissions.models import User


def _day(label: StrOrPromise) -> forms.DateField:
    return forms.DateField(
        label=label, required=False, input_formats=["%Y-%m-%d"], widget=forms.DateInput({"type": "date"})
    )


def _names(key: str, value: object) -> Q:
    """Matches a key that comes before any nested object, so that a call's arguments cannot pose as its tool or task."""
    return Q(payload__json__regex=r"^\{[^{]*" + re.escape(f'"{key}": "{value}"'))


class Search(forms.Form):
    actor = forms.CharField(label=_("Actor"), required=False, max_length=150, help_text=_("A username"))
    action = forms.CharField(
        label=pgettext_lazy("audit", "Action"),
        required=False,
        max_length=80,
        help_text=_("The action or its first part, such as “call.”"),
    )
    tool = forms.CharField(label=_("Tool"), required=False, max_length=64, help_text=_("Such as search_knowledge"))
    task = forms.UUIDField(label=_("Task"), required=False, help_text=_("Its id"))
    target = forms.CharField(
        label=pgettext_lazy("audit", "Target"),
        required=False,
        max_length=200,
        help_text=_("The target or its first part, such as “user:”"),
    )
    since = _day(pgettext_lazy("day", "From"))
    until = _day(pgettext_lazy("day", "To"))

    def events(self) -> QuerySet[Event]:
        asked, found = self.cleaned_data, Event.objects.select_related("payload")
        plain = {"actor": "actor", "action": "action__startswith", "target": "target__startswith"}
        found = found.filter(**{lookup: asked[name] for name, lookup in plain.items() if asked[name]})
        if asked["tool"]:
            found = found.filter(_names("tool", asked["tool"]))
        if asked["task"]:
            found = found.filter(Q(target=f"task:{asked['task']}") | _names("task", asked["task"]))
        if asked["since"]:
            found = found.filter(at__gte=timezone.make_aware(datetime.combine(asked["since"], time.min)))
        if asked["until"]:
            found = found.filter(at__lte=timezone.make_aware(datetime.combine(asked["until"], time.max)))
        return found

    def put_on_record(self, action: str, *, acting_user: User | None, **more: Any) -> Event:
        query = {name: value for name, value in self.cleaned_data.items() if value}
        if query.keys() & {"since", "until"}:  # Days are the reader's own.
            more["time_zone"] = timezone.get_current_timezone_name()
        return record(action, "audit:trail", {"query": query, **more}, actor=acting_user)
