"""How each version of each tool fares, and what in its declaration would help."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import Sum
from django.utils.translation import gettext as _

from insights.models import ToolHour, ToolSymptom

Outcome, Kind = ToolHour.Outcome, ToolSymptom.Kind
# A symptom is named once it shows in this many calls, and in this share of them.
MIN_CALLS, MIN_SHARE = 3, 0.1
_SUMS = {"count": Sum("calls"), "time": Sum("milliseconds"), "size": Sum("result_bytes")}


@dataclass(frozen=True)
class Symptom:
    kind: ToolSymptom.Kind
    calls: int
    percent: int
    detail: str

    @property
    def advice(self) -> str:
        named = {"name": self.detail}
        match self.kind, bool(self.detail):
            case Kind.WRONGLY_CHOSEN, bool():
                return (
                    _(
                        "The model switched to %(name)s. "
                        "Name that tool in “not_for”, and narrow “use_when” and “aliases”."
                    )
                    % named
                )
            case Kind.BAD_ARGUMENTS, True:
                return (
                    _(
                        "Mostly “%(name)s”. Give that argument choices or a format, "
                        "a plainer description, and “examples”."
                    )
                    % named
                )
            case Kind.BAD_ARGUMENTS, False:
                return _("Give its arguments choices or formats, plainer descriptions, and “examples”.")
            case Kind.REPEATED, bool():
                return _("The model keeps trying. Say in “if_empty” and “cannot” when to stop, and what to do instead.")
            case Kind.OVERSIZED, bool():
                return _(
                    "The model gets only a sample. Add arguments that filter, page or sum, or return fewer fields."
                )
            case Kind.REJECTED, True:
                return (
                    _(
                        "People mostly change “%(name)s” on the card. "
                        "Say in its description how to choose it, or make it required."
                    )
                    % named
                )
        return _("People turn its cards down. Narrow “use_when” to requests that ask for this change.")


@dataclass
class Health:
    outcomes: Counter[str] = field(default_factory=Counter)
    milliseconds: int = 0
    result_bytes: int = 0
    details: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    @property
    def calls(self) -> int:
        return self.outcomes.total()

    @property
    def success_percent(self) -> float | None:
        tried = self.calls - self.outcomes[Outcome.NOT_RUN]
        return 100 * self.outcomes[Outcome.OK] / tried if tried else None

    @property
    def mean_milliseconds(self) -> float | None:
        return self.milliseconds / worked if (worked := self.outcomes[Outcome.OK]) else None

    @property
    def mean_bytes(self) -> float | None:
        return self.result_bytes / worked if (worked := self.outcomes[Outcome.OK]) else None

    @property
    def failures(self) -> list[tuple[str, int]]:
        return [(str(Outcome(name).label), count) for name, count in self.outcomes.most_common() if name != Outcome.OK]

    @property
    def symptoms(self) -> list[Symptom]:
        return [
            Symptom(Kind(kind), seen.total(), round(100 * seen.total() / self.calls), seen.most_common(1)[0][0])
            for kind, seen in sorted(self.details.items())
            if seen.total() >= max(MIN_CALLS, MIN_SHARE * self.calls)
        ]


def health_since(moment: datetime, **only: str) -> dict[tuple[str, int], Health]:
    """By tool and version. Version 0 stands for calls by people who were not offered the tool."""
    found: dict[tuple[str, int], Health] = defaultdict(Health)
    for row in ToolHour.objects.filter(hour__gte=moment, **only).values("tool", "version", "outcome").annotate(**_SUMS):
        _add(found[row["tool"], row["version"]], row)
    symptoms = ToolSymptom.objects.filter(hour__gte=moment, **only).values_list("tool", "version", "kind", "detail")
    for tool, version, kind, detail, count in symptoms.annotate(Sum("calls")):
        found[tool, version].details[kind][detail] += count
    return dict(found)


def health_by_hour(moment: datetime, tool: str) -> dict[datetime, Health]:
    found: dict[datetime, Health] = defaultdict(Health)
    for row in ToolHour.objects.filter(tool=tool, hour__gte=moment).values("hour", "outcome").annotate(**_SUMS):
        _add(found[row["hour"]], row)
    return found


def _add(health: Health, row: Any) -> None:
    health.outcomes[row["outcome"]] += row["count"]
    health.milliseconds += row["time"]
    health.result_bytes += row["size"]
