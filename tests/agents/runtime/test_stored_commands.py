"""Tasks that the first release stored, whose commands were plain dictionaries, open and go on."""

import json
import uuid
from importlib import import_module

import pytest
from django.db import connection

from agents.automation.playbooks import library
from agents.conversations import cards
from agents.models import Conversation, Step, Task
from agents.models.commands import PlaybookCommand, ReminderCommand, RequestedCall, ToolCommand, WatcherCommand
from agents.runtime import loop
from agents.runtime.progress import Progress

migration = import_module("agents.migrations.0014_typed_commands")
ID = uuid.UUID(int=7)
WATCH = {"name": "Late", "tool": "search_orders", "only_if": ["days > 3"], "message": "Please look."}


def store_as_released_and_migrate(task, command, carry):
    with connection.cursor() as cursor:
        cursor.execute("UPDATE agents_task SET command = NULL")  # The migration finds no command that it has typed.
        cursor.execute("UPDATE agents_task SET command = %s WHERE id = %s", [command and json.dumps(command), task.pk])
        cursor.execute(
            "UPDATE agents_step SET carry = %s, playbook_position = NULL WHERE task_id = %s",
            [json.dumps(carry), task.pk],
        )
        cursor.execute(migration.TAG_COMMANDS)
        cursor.execute(migration.SPLIT_CARRY)
    task.refresh_from_db()


@pytest.fixture
def task(db, make_user):
    user = make_user()
    task = Task.objects.create(conversation=Conversation.objects.create(user=user), user=user, state="done")
    Step.objects.create(task=task, number=0, requests=[{"id": "a", "name": "t", "arguments": "not JSON"}])
    return task


@pytest.mark.parametrize(
    ("stored", "command"),
    [
        (None, None),
        ({"tool": "t", "arguments": {"playbook": 1}}, ToolCommand(tool="t", arguments={"playbook": 1})),
        ({"tool": "t", "arguments": "not JSON"}, ToolCommand(tool="t", arguments="not JSON")),
        ({"tool": "t", "arguments": {}, "undoes": str(ID)}, ToolCommand(tool="t", arguments={}, undoes=ID)),
        ({"tool": "t", "arguments": {}, "asked_by": 3}, ToolCommand(tool="t", arguments={}, asked_by=3)),
        ({"tool": "t", "arguments": {}, "is_form": True}, ToolCommand(tool="t", arguments={}, is_form=True)),
        (
            {"playbook": str(ID), "version": 2, "dry": True, "given": {"a": 1}, "inputs": {"a": 1, "b": "today"}},
            PlaybookCommand(playbook=ID, version=2, dry=True, given={"a": 1}, inputs={"a": 1, "b": "today"}),
        ),
        ({"watch": str(ID)}, WatcherCommand(schedule=ID)),
        (
            {"reminder": WATCH, "key": "ab12", "from": "Li Na", "is_own": False},
            ReminderCommand(watch=WATCH, key="ab12", sender="Li Na", is_own=False),
        ),
    ],
)
def test_each_kind_of_command_gets_its_type(task, stored, command):
    store_as_released_and_migrate(task, stored, {})
    assert task.command == command


@pytest.mark.parametrize(
    ("carry", "split"),
    [
        ({"reasoning": "Hm."}, ({"reasoning": "Hm."}, None, None)),
        ({"at": 2}, ({}, 2, None)),
        ({"prefilled": {"id": "SO-1"}}, ({}, None, {"id": "SO-1"})),
    ],
)
def test_a_step_keeps_all_that_it_held(task, carry, split):
    store_as_released_and_migrate(task, None, carry)
    step = task.steps.get()
    assert (step.carry, step.playbook_position, step.form_values) == split
    assert step.requests == [RequestedCall(id="a", name="t", arguments="not JSON")]


def test_a_playbook_that_waited_at_its_second_step_goes_on_to_its_third(db, make_user):
    user = make_user(labels=["playbooks.use", "preferences.remember"])
    steps = [
        {"id": name, "tool": "remember_preference", "arguments": {"preference": name}}
        for name in ("skipped", "second", "third")
    ]
    steps[0]["only_if"] = ["not today"]
    playbook = library.save({"name": "Habits", "steps": steps}, acting_user=user)
    task = library.start(playbook.pk, {}, acting_user=user)
    loop.run_task(task.pk)
    stored = {"playbook": str(playbook.pk), "version": 1, "dry": False, "given": {}, "inputs": {}}
    store_as_released_and_migrate(task, stored, {"at": 1})
    assert task.reason == "card"
    for _ in range(2):
        card = Progress.of(task).cards[-1]
        cards.decide(card.pk, approve=True, digest=card.digest, acting_user=user)
        loop.run_task(task.pk)
    task.refresh_from_db()
    assert (task.state, [one.text for one in user.preferences.all()]) == ("done", ["second", "third"])
