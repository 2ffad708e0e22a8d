"""Whatever order people, brokers and crashes act in, a write happens at most once, and only as it was approved."""

from contextlib import suppress

import pytest
from django.core.exceptions import ValidationError
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from agents.conversations import cards
from agents.conversations.tasks import cancel, start_task
from agents.models.commands import ToolCommand
from agents.runtime import loop, sweeper
from agents.runtime.progress import Progress
from permissions.models import Label
from tools.approvals.confirmations import Conflict
from tools.gateway import ledger, pipeline
from tools.models import Connection
from tools.testing import Reply, json_server

pytestmark = pytest.mark.slow

CRASHES = st.sampled_from(["succeeded", None, "executing", "sending", "unknown", None])


class Crash(BaseException):
    """Nothing catches it, just as nothing catches a kill."""


def test_any_order_of_events(db, make_user, monkeypatch):
    account, writes, seen = {"id": "A", "region": "east", "limit": 0}, [], set()
    trouble = {"crash_at": None, "loses_answer": False}

    def write(asked):
        writes.append(asked.json()["limit"])
        account["limit"] = writes[-1]
        return Reply(status=504) if trouble["loses_answer"] else account

    def advance(call, status, advance=ledger.advance, **more):
        if trouble["crash_at"] == status:
            raise Crash
        return advance(call, status, **more)

    def execute(validated, execute=pipeline.stages.execute):
        if trouble["crash_at"] == "sending":
            raise Crash
        return execute(validated)

    monkeypatch.setattr(ledger, "advance", advance)
    monkeypatch.setattr(pipeline.stages, "execute", execute)
    monkeypatch.setattr(pipeline, "RESEND_PAUSES_SECONDS", (0,))
    user = make_user(labels=["accounts.use"], rows=[("accounts", "all")])
    role, label = user.roles.get(), Label.objects.get(name="accounts.use")

    class OneWrite(RuleBasedStateMachine):
        @initialize(tool=st.sampled_from(["set_limit", "set_limit_with_reconcile"]))
        def propose(self, tool):
            writes.clear()
            role.labels.add(label)
            account["limit"], self.approved, self.is_barred, self.is_revoked = 0, None, False, False
            command = ToolCommand(tool=tool, arguments={"account": "A", "limit": 1})
            self.task = start_task("Go", command=command, acting_user=user)
            self.shown = []
            self.deliver(None, False)

        def card(self, age):
            return self.shown[max(len(self.shown) - 1 - age, 0)]

        @rule(age=st.sampled_from([0, 0, 1]), approve=st.booleans())
        def decide(self, age, approve):
            card = self.card(age)
            with suppress(Conflict):
                cards.decide(card.pk, approve=approve, digest=card.digest, acting_user=user)
                self.approved = card.preview["after"]["limit"] if approve else None
                self.is_barred |= not approve

        @rule(age=st.sampled_from([0, 0, 1]), limit=st.integers(2, 4))
        def edit(self, age, limit):
            card, arguments = self.card(age), {"account": "A", "limit": limit}
            with suppress(Conflict, ValidationError):
                self.shown.append(cards.edit(card.pk, arguments=arguments, digest=card.digest, acting_user=user))
                self.approved = None

        @rule(what=st.sampled_from(["cancel", "revoke", "restore", "change", "change"]))
        def interfere(self, what):
            if what == "cancel":
                cancel(self.task, acting_user=user)
                self.is_barred = True
            elif what == "change":
                account["limit"] += 10
            else:
                self.is_revoked = what == "revoke"
                role.labels.set([] if self.is_revoked else [label])

        @rule(
            crash_at=CRASHES,
            loses_answer=st.booleans(),
        )
        def deliver(self, crash_at, loses_answer):
            before = len(writes)
            self.task.refresh_from_db()
            if self.task.state == "running":  # Its worker has crashed.
                self.task.lost_leases = 0
                sweeper.handle_overdue(self.task)
            trouble.update(crash_at=crash_at, loses_answer=loses_answer)
            with suppress(Crash):
                loop.run_task(self.task.pk)
            trouble.update(crash_at=None, loses_answer=False)
            if len(writes) > before:
                assert (writes[-1], self.is_barred, self.is_revoked) == (self.approved, False, False)
            self.shown = Progress.of(self.task).cards

        @rule(meanwhile=st.sampled_from(["restore", "revoke"]), crash_at=CRASHES, loses_answer=st.booleans())
        def approve_and_deliver(self, meanwhile, crash_at, loses_answer):
            self.decide(0, True)
            self.interfere(meanwhile)
            self.deliver(crash_at, loses_answer)

        @invariant()
        def at_most_once_and_never_misreported(self):
            [call] = Progress.of(self.task).calls
            seen.add((call.status, len(writes)))
            assert len(writes) <= 1
            assert call.status in (("executing", "succeeded", "unknown") if writes else ledger.Status.values)
            assert call.status != "succeeded" or writes

        def teardown(self):
            if hasattr(self, "task"):
                self.deliver(None, False)
                self.task.refresh_from_db()
                assert self.task.state in ("done", "failed", "awaiting-confirmation")

    with json_server({"GET /accounts": lambda _: [account], "POST /limit": write}) as server:
        Connection.objects.create(system="target", base_url=server.address)
        tries = settings(derandomize=True, database=None, max_examples=120, stateful_step_count=6, deadline=None)
        run_state_machine_as_test(OneWrite, settings=tries)
    assert seen >= {("succeeded", 1), ("unknown", 1), ("executing", 1), ("rejected", 0), ("expired", 0), ("failed", 0)}
