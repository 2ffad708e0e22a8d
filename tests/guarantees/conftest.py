import json

import pytest

from tests.support.fake_model import Turn, say
from tests.support.signing_in import PASSWORD


@pytest.fixture(params=["model", "form", "slash command"])
def propose(request, model):
    """Proposes one call through each entry point in turn. What a model was sent is under `sent`."""

    def through_entry_point(api, tool, **arguments):
        if request.param == "form":
            return api.use(tool, **arguments) | {"sent": ""}
        if request.param == "slash command":
            named = " ".join(f"{name}={json.dumps(value)}" for name, value in arguments.items())
            return api.ask(f"/{tool} {named}") | {"sent": ""}
        script = model.script(Turn(calls=[(tool, arguments)]), say("All done."))
        return api.ask(script.marker) | {"sent": script.sent}

    return through_entry_point


@pytest.fixture
def person(db, make_user, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    return make_user(password=PASSWORD)
