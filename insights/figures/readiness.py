"""Whether a pilot has met its targets, and so can be opened to more people."""

from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _

from insights.figures.definitions import Reading, Sums, by_week, readings_of, total_of
from insights.figures.scope import Scope

WEEKS_JUDGED = 4
MIN_WEEKS, MIN_TASKS = 2, 30


@dataclass(frozen=True)
class Report:
    weeks: dict[date, Sums]

    @classmethod
    def up_to(cls, last: date, scope: Scope) -> "Report":
        return cls(by_week(scope, last, WEEKS_JUDGED))

    @property
    def readings(self) -> list[Reading]:
        return readings_of(total_of(self.weeks.values()))

    @property
    def is_ready(self) -> bool | None:
        """None while there is too little to judge by."""
        tasks = [sums["ended"] for sums in self.weeks.values() if sums["ended"]]
        if len(tasks) < MIN_WEEKS or sum(tasks) < MIN_TASKS:
            return None
        return all(one.is_met for one in self.readings)

    @property
    def verdict(self) -> str:
        return {True: _("Ready to widen"), False: _("Not ready to widen"), None: _("Too early to tell")}[self.is_ready]

    @property
    def reasons(self) -> list[str]:
        if self.is_ready is None:
            least = {"tasks": MIN_TASKS, "weeks": MIN_WEEKS}
            return [
                _("A verdict needs at least %(tasks)d ended tasks, over at least %(weeks)d full weeks.") % least,
                _("Until then, the dashboard shows the week so far."),
            ]
        missed = _("%(figure)s is %(value)s, and should be %(goal)s.")
        return [
            missed % {"figure": one.figure.title, "value": one, "goal": one.figure.goal}
            if one.sample
            else _("%s has no data.") % one.figure.title
            for one in self.readings
            if not one.is_met
        ] or [_("All five figures meet their targets.")]
