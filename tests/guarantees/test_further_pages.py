"""Pages that WorkMate fetches by itself pass the same checks as the call that gave the first."""

from dataclasses import replace

from audit.models import Event
from permissions.models import User
from permissions.rights import rights_of
from tools.results.store import ResultStore


def test_further_pages_are_filtered_masked_and_on_record(run, make_user):
    user = make_user(department="Sales East", labels=["orders.read"], rows=[("sales", "all")])
    [first] = run("/search_orders", user).calls
    whole = ResultStore(user, rights_of(user)).result(first.reference).with_all_pages()
    assert (len(whole.rows), [row for row in whole.rows if "cost" in row]) == (60, [])
    assert {row["contact"] for row in whole.rows} <= whole.personal
    events = Event.objects.filter(target=f"call:{first.pk}", action="page.fetch")
    assert [event.actor for event in events] == [user.username] * 3


def test_further_pages_take_the_rights_of_the_moment(run, make_user):
    user = make_user(department="Sales East", labels=["orders.read"], rows=[("sales", "all")])
    [first] = run("/search_orders", user).calls
    of_a_specialist = ResultStore(user, replace(rights_of(user), only_tools=frozenset(["summarise_result"])))
    narrowed = of_a_specialist.result(first.reference).with_all_pages()
    page = ResultStore(user, rights_of(user)).result(first.reference)
    User.objects.filter(pk=user.pk).update(is_active=False)
    assert [(len(one.rows), one.is_partial) for one in (narrowed, page.with_all_pages())] == [(25, True)] * 2
    assert Event.objects.filter(target=f"call:{first.pk}", action="page.denied").count() == 2
