"""Stores what the tools declare, so that administrators can grant it."""

from collections import defaultdict

from django.db import transaction

from permissions.models import DataDomain, Label
from permissions.rights import CREATE_COLLECTIONS
from tools.filtering import marked, models_within
from tools.models import ToolSwitch
from tools.plugin import Mark, Record
from tools.registry import all_tools


@transaction.atomic
def declare_labels() -> None:
    uses = defaultdict(list, {CREATE_COLLECTIONS: ["Create collections"]})
    records: dict[str, set[type[Record]]] = defaultdict(set)
    for tool in all_tools().values():
        ToolSwitch.objects.get_or_create(name=tool.name)
        uses[tool.label].append(tool.title)
        for model in models_within(tool.output):
            if issubclass(model, Record):
                records[model.domain].add(model)
    for label, titles in uses.items():
        Label.objects.update_or_create(name=label, defaults={"description": ", ".join(titles)[:500]})
    for domain, models in records.items():
        fields = {
            f"{mark.value}_fields": sorted({name for model in models for name in marked(model, mark)})
            for mark in (Mark.SENSITIVE, Mark.PERSONAL)
        }
        DataDomain.objects.update_or_create(name=domain, defaults=fields)
