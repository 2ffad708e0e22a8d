"""What a worker keeps between steps is never out of date."""

import re
import sys

from django.db import connection

from agents.models import Specialist
from permissions import set_up
from permissions.models import User
from permissions.rights import rights_of
from tests.support.fake_model import say
from tools.catalogue import switches
from tools.catalogue.registry import switched_off


def test_every_table_behind_a_kept_query_renews_the_stamp(db):
    any_kept = set_up.seldom_changed(User.objects.all).__code__
    defined = (value for module in list(sys.modules.values()) for value in list(vars(module).values()))
    kept = {one.__wrapped__ for one in defined if type(one) is type(say) and one.__code__ is any_kept}
    read = " ".join(str(build(*[1] * build.__code__.co_argcount).query) for build in kept)
    with connection.cursor() as cursor:
        cursor.execute("SELECT tgrelid::regclass::text FROM pg_trigger WHERE tgname = 'restamp'")
        assert set(re.findall(r'(?:FROM|JOIN) "(\w+)"', read)) == {table for (table,) in cursor}


def test_an_unchanged_set_up_is_not_read_again(db, django_assert_num_queries):
    user = User.objects.get(username="intern")
    with set_up.as_of(rights_of(user)):
        switched_off()
        with django_assert_num_queries(0):
            switched_off()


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
