"""Playbooks, schedules and MCP calls for tests."""

import base64
import hmac
import json
import time
import uuid
from datetime import timedelta

import httpx2
from django.utils import timezone

from agents.automation.schedules import scheduler
from agents.models import Playbook, Schedule
from permissions.models import Label
from permissions.sign_in.accounts import find_token, issue_token
from tests.support.waiting import eventually

DAILY = {"repeat": "daily", "at": "09:00", "time_zone": "Asia/Shanghai"}


def user_behind(api):
    return find_token(api.headers["Authorization"].split()[1]).user


def allow(user, *labels):
    if not user.department:
        user.roles.first().labels.add(*Label.objects.filter(name__in=labels))


def stored(user, *steps, **more):
    """With none of the checks of saving, as a playbook is whose owner has since lost a right."""
    playbook = Playbook.objects.create(owner=user, name=uuid.uuid4().hex, version=1)
    playbook.versions.create(number=1, definition={"name": playbook.name, "steps": steps, **more})
    return playbook


def save(api, *steps, **more):
    reply = api.post("playbooks/", json={"definition": {"name": uuid.uuid4().hex, "steps": steps, **more}})
    assert reply.status_code == 201, reply.text
    return reply.json()


def run(api, playbook, **asked):
    reply = api.post(f"playbooks/{playbook['id']}/run/", json=asked)
    assert reply.status_code == 202, reply.text
    return api.settled(reply.json())


def schedule_of(user, playbook_id, **inputs):
    work = {"version": 1, "inputs": inputs}
    fields = {"name": "Daily", "kind": "playbook", "playbook_id": playbook_id, "work": work, "recurrence": DAILY}
    return Schedule.objects.create(pk=uuid.uuid4(), owner=user, next_at=timezone.now() + timedelta(days=9), **fields)


def make_due(schedule, at=None):
    """Gives the task that a scheduler then starts. This process is a second scheduler beside the stack's own."""
    runs = schedule.runs.count()
    Schedule.objects.filter(pk=schedule.pk).update(next_at=at or timezone.now())
    eventually(lambda: scheduler.tick() or schedule.runs.count() > runs)
    return {"id": str(schedule.runs.latest("task__created_at").pk)}


def deliver(stack, hook, inputs, *, signed=None, age=0):
    at, body = str(int(time.time()) - age), json.dumps(inputs)
    digest = hmac.digest(base64.b64decode(hook.token[6:]), f"m1.{at}.{signed or body}".encode(), "sha256")
    headers = {"id": "m1", "timestamp": at, "signature": f"v1,x v1,{base64.b64encode(digest).decode()}"}
    headers = {f"webhook-{name}": value for name, value in headers.items()}
    return httpx2.post(f"{stack.url}/api/v1/webhooks/{hook.pk}/", content=body, headers=headers, trust_env=False)


def mcp_token(user):
    return issue_token(user, can_approve=False, scopes=["mcp"], acting_user=None)


def mcp_call(stack, token, tool, /, **arguments):
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
    headers = {"Authorization": f"Bearer {token}", "Accept": "application/json, text/event-stream"}
    return httpx2.post(f"{stack.url}/mcp", json=request, headers=headers, trust_env=False, timeout=60)
