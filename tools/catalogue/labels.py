"""Stores what the tools declare, so that administrators can grant it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from django.db import transaction

from permissions.models import DataDomain, Label
from permissions.rights import OWN_LABELS
from tools.catalogue.registry import all_tools, coded_tools
from tools.gateway.filtering import marked, models_within
from tools.models import ToolSwitch
from tools.plugin import Mark, Marks, Record, Tool


def marks_of(tool: Tool) -> Iterator[Marks]:
    if tool.marks:
        yield tool.marks
    for model in models_within(tool.output):
        if issubclass(model, Record):
            yield Marks(model.domain, {mark: marked(model, mark) for mark in Mark})


def _marks_of_tools() -> Iterator[Marks]:
    return (marks for tool in all_tools().values() for marks in marks_of(tool))


# A plugin that keeps domains and fields in its own tables adds a function here.
FIELD_SOURCES: list[Callable[[], Iterable[Marks]]] = [_marks_of_tools]


@transaction.atomic
def declare_labels() -> None:
    switches = [ToolSwitch(name=name) for name, tool in coded_tools().items() if not tool.steers]
    ToolSwitch.objects.bulk_create(switches, ignore_conflicts=True)
    uses = defaultdict(list, {label: [use] for label, use in OWN_LABELS.items()})
    for tool in all_tools().values():
        if not tool.steers:
            uses[tool.label].append(tool.title)
    labels = [Label(name=label, description=", ".join(titles)[:500]) for label, titles in uses.items()]
    Label.objects.bulk_create(labels, update_conflicts=True, unique_fields=["name"], update_fields=["description"])

    domains: dict[str, list[Marks]] = defaultdict(list)
    for marks in (marks for source in FIELD_SOURCES for marks in source()):
        domains[marks.domain].append(marks)
    for domain, declared in domains.items():
        fields = {
            f"{mark.value}_fields": sorted({name for marks in declared for name in marks.keys.get(mark, ())})
            for mark in (Mark.SENSITIVE, Mark.PERSONAL)
        }
        DataDomain.objects.update_or_create(name=domain, defaults=fields)
