import json

import pytest

from agents.automation import webhooks
from agents.models import Specialist, Task
from tests.support import automation
from tests.support.fake_model import Turn, call, say
from tests.support.signing_in import PASSWORD
from tools.catalogue.registry import all_tools


@pytest.fixture(params=["model", "form", "slash command", "playbook", "schedule", "webhook", "specialist", "MCP"])
def propose(request, model, live):
    """Proposes one call through each entry point in turn. What a model was sent is under `sent`."""

    def through_entry_point(api, tool, **arguments):
        if request.param == "form":
            return api.use(tool, **arguments) | {"sent": ""}
        if request.param == "slash command":
            named = " ".join(f"{name}={json.dumps(value)}" for name, value in arguments.items())
            return api.ask(f"/{tool} {named}") | {"sent": ""}
        script = model.script(Turn(calls=[(tool, arguments)]), say("All done."))
        if request.param == "model":
            return api.ask(script.marker) | {"sent": script.sent}
        user = automation.user_behind(api)
        automation.allow(user, "playbooks.use", "schedules.use", "specialists.use", "mcp.use")
        if request.param == "MCP":
            sent = automation.mcp_call(live, automation.mcp_token(user), tool, **arguments).text
            return api.settled({"id": Task.objects.filter(user=user).latest("created_at").pk}) | {"sent": sent}
        if request.param == "specialist":
            name = script.marker
            made.append(Specialist.objects.create(name=name, tools=list(all_tools()), may_write=True))
            coordinator = model.script(call("hand_over", specialist=name, task=script.marker), say("All done."))
            return api.task(api.ask(coordinator.marker)["subtasks"][0]) | {"sent": script.sent}
        made.append(playbook := automation.stored(user, {"id": "only", "tool": tool, "arguments": arguments}))
        if request.param == "playbook":
            return automation.run(api, {"id": playbook.pk}) | {"sent": ""}
        if request.param == "webhook":
            hook = webhooks.create(playbook.pk, acting_user=user)
            return api.settled(automation.deliver(live, hook, {}).json()) | {"sent": ""}
        made.append(schedule := automation.schedule_of(user, playbook.pk))
        return api.settled(automation.make_due(schedule)) | {"sent": ""}

    made = []
    yield through_entry_point
    for row in reversed(made):
        row.delete()


@pytest.fixture
def person(db, make_user):
    return make_user(password=PASSWORD)
