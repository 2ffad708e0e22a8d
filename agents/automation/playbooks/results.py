"""Earlier results as values for placeholders and conditions."""

from typing import Any

from agents.automation.playbooks.expressions import OnePage
from agents.runtime.errors import RESULT_IS_GONE, StepFailed
from common.translation.messages import Message
from permissions.models import User
from permissions.rights import Rights
from privacy.finding.numbers import entries_found_in
from tools.models import Call
from tools.results.store import ResultStore

_WORK_OUT_FIGURES = ("summarise_result", "run_python")


class Results:
    def __init__(self, user: User, rights: Rights) -> None:
        self.store = ResultStore(user, rights)
        self.read: list[tuple[Call, frozenset[str]]] = []

    def data_of(self, call: Call) -> dict[str, Any]:
        """The call's whole data, even if its envelope holds only a sample."""
        if not (earlier := self.store.result(call.reference)):
            raise StepFailed(RESULT_IS_GONE)
        if earlier.is_partial and call.tool in _WORK_OUT_FIGURES:
            raise StepFailed("A step's figures cover only a part of the data. Narrow the search that they come from.")
        self.read.append((call, earlier.personal))
        return {
            name: OnePage(value) if earlier.is_partial and isinstance(value, list) else value
            for name, value in earlier.data.items()
        }

    def record_personal_values(self, used: Any) -> None:
        """A call lists only the personal values of its sample. This adds those that were used from the rest."""
        for call, personal in self.read:
            if new := entries_found_in(used, personal.difference(call.personal_values)):
                call.personal_values = sorted(new.union(call.personal_values))
                call.save(update_fields=["personal_values"])


def require_success(calls: list[Call]) -> None:
    if failed := next((call for call in calls if call.status in (Call.Status.FAILED, Call.Status.UNKNOWN)), None):
        raise StepFailed(failed.error["message"])
    if not_done := [sentence for call in calls for sentence in call.not_done]:
        raise StepFailed(" ".join([Message("A step was only partly done."), *not_done]))
