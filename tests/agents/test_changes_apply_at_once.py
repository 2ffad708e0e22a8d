"""A task meets the names, switches and specialists as they are now."""

from agents.models import Specialist
from permissions.models import User
from tests.support.fake_model import say
from tools.catalogue import switches


def test_the_very_next_task_meets_each_change(run, model, unique):
    before, after = model.script(say("One.")), model.script(say("Two."))
    run(f"Ask Quillon Marsh {before.marker}", "director")
    User.objects.create_user(unique, name="Quillon Marsh")
    switches.switch("create_ticket", is_on=False, acting_user=User.objects.get(username="admin"))
    Specialist.objects.create(name=unique, good_for="tide tables", instructions="Be brief.")
    run(f"Ask Quillon Marsh {after.marker}", "director")
    texts = ("Quillon", "create_ticket,", "tide tables")
    assert [(text in before.sent, text in after.sent) for text in texts] == [
        (True, False),
        (True, False),
        (False, True),
    ]
