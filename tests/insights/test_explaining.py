import pytest

from audit.models import Event
from insights.rollout.explain_access import Explainer
from knowledge.models import Document
from permissions.models import Pilot, User
from tools.catalogue.registry import coded_tools
from tools.models import ToolSwitch


@pytest.mark.parametrize(
    ("person", "asked", "verdict", "reason"),
    [
        ("east", {"tool": "search_orders"}, "Has access", "“Sales representative”, held through Sales East"),
        ("east", {}, "Has access", "Sales guidelines"),
        ("intern", {"tool": "search_orders"}, "No access", "Roles that have it: Accountant"),
        ("Helena Voss", {"field": "sales.cost"}, "Has access", "“Sales director”, given to them directly shows"),
        ("support", {"field": "sales.cost"}, "No access", "None of their roles has a policy"),
        ("east", {"document": "discount-auth"}, "Has access", "shared with Sales, which they belong to"),
        ("intern", {"document": "discount-auth"}, "No access", "is not shared with them"),
    ],
)
def test_it_gives_the_verdict_and_its_grounds(db, admin_client, person, asked, verdict, reason):
    page = admin_client.get("/admin/console/access/", {"person": person} | asked).text
    assert (verdict in page, reason in page, Event.objects.first().action) == (True, True, "access.explain")


def test_the_grounds_always_agree_with_the_real_check(db):
    narrowed = {
        "tool_groups": ["sales", "mail"],
        "collections": [Document.objects.get(filename="it-equipment.md").collection_id],
    }
    Pilot.objects.filter(department__name="Sales").update(**narrowed)
    Pilot.objects.filter(department__name="Finance").update(stage="paused")
    ToolSwitch.objects.filter(name="get_shipment").update(enabled=False)
    Document.objects.filter(filename="discount-authority.md").update(published=False)
    documents = Document.objects.filter(collection__owner__username="admin").select_related("collection", "partition")
    verdicts = set()
    for person in User.objects.filter(username__in=["director", "finance", "support", "intern"]):
        explainer = Explainer(person)
        answers = [explainer.tool(tool) for tool in coded_tools().values() if not tool.steers]
        answers += map(
            explainer.document, documents.order_by("partition", "published").distinct("partition", "published")
        )
        for answer in [*answers, explainer.field("sales", "cost")]:
            assert answer.has_access == all(one.allows is not False for one in answer.reasons), answer
            verdicts.add(answer.has_access)
    assert verdicts == {True, False}
