import pytest
from django.contrib import admin
from django.test import RequestFactory
from django.urls import reverse
from django.utils import timezone

from agents.models import Task
from audit.models import Event
from knowledge.inference.hosted import mask_and_record
from knowledge.models import Chunk, Collection, Document, Partition, PostingBlock, SearchInspector, Window
from permissions.models import DataDomain, Label, Role, User
from permissions.rights import rights_of
from tests.support.automation import schedule_of
from tools.models import Connection


@pytest.fixture(scope="module")
def private_task(stack):
    return stack.api("intern").use("create_ticket", title="canary-title", description="canary-text")


FIRST_ROWS = {
    "AgentCase": lambda kind: kind.objects.create(user=User.objects.first(), question="问题"),
    "Provider": lambda kind: kind.objects.create(name="First", issuer="https://id.example", client_id="first"),
    "Identity": lambda kind: kind.objects.create(user=User.objects.first(), issuer="https://id.example", subject="1"),
    "Schedule": lambda kind: schedule_of(User.objects.first(), None),
    "StandingApproval": lambda kind: kind.objects.create(
        user=User.objects.first(), fixed={}, times_a_day=1, ends_at=timezone.now()
    ),
    "Exchange": lambda kind: kind.objects.create(task=Task.objects.first(), seconds=0),
    "Feedback": lambda kind: kind.objects.create(
        task=Task.objects.filter(conversation__deleted_at=None, feedback=None).first(), rating="good"
    ),
    "InferenceRequest": lambda kind: mask_and_record("embeddings", {"model": "first", "input": ["a"]}),
    "ModelProfile": lambda kind: kind.objects.create(name="First", base_url="https://models.example/v1"),
    "ImportedTool": lambda kind: kind.objects.create(
        connection=Connection.objects.first(), name="first", kind="endpoint"
    ),
}


def listed_rows(kind, user):
    """The first rows that admin lists. One is made if there is none."""
    (request := RequestFactory().get("/")).user = user
    rows = admin.site.get_model_admin(kind).get_queryset(request).order_by("pk")
    if not rows.exists():
        FIRST_ROWS[kind.__name__](kind)
    return list(rows[:100])


@pytest.mark.parametrize(
    "kind", [kind for kind in admin.site._registry if kind is not SearchInspector], ids=lambda kind: kind.__name__
)
def test_each_page_opens_for_an_administrator_only(private_task, db, admin_client, admin_user, client, kind):
    listed = listed_rows(kind, admin_user)
    name = f"admin:{kind._meta.app_label}_{kind._meta.model_name}"
    pages = [reverse(f"{name}_changelist"), reverse(f"{name}_change", args=[listed[0].pk])]
    client.force_login(User.objects.get(username="director"))
    assert [admin_client.get(page, {"q": "a"}).status_code for page in pages] == [200, 200]
    assert admin_client.get(reverse(f"{name}_add")).status_code in (200, 403)
    assert [client.get(page).status_code for page in pages] == [302, 302]


def test_an_administrator_sees_how_a_task_went_but_not_what_was_said(private_task, db, admin_client):
    pages = {
        "agents/task": private_task["id"],
        "agents/conversation": private_task["conversation"],
        "tools/call": private_task["calls"][0]["id"],
        "tools/confirmation": private_task["confirmations"][0]["id"],
    }
    for page, pk in pages.items():
        html = admin_client.get(f"/admin/{page}/{pk}/change/").text
        assert ("intern" in html, "canary" in html) == (True, False)


@pytest.mark.parametrize(
    "address",
    [
        *("agents/task/?message__icontains=a", "agents/conversation/?title__gt=a", "tools/call/?result__icontains=a"),
        *(
            "agents/task/?conversation__title__gt=a",
            "insights/agentcase/?replayed__iregex=a",
            "agents/schedule/?name=a",
        ),
    ],
)
def test_a_filter_in_the_address_cannot_probe_what_a_page_hides(db, admin_client, address):
    assert admin_client.get(f"/admin/{address}").status_code == 400


def test_an_administrator_reads_a_document_only_where_it_is_shared_with_them(stack, db, admin_client):
    document = Document.objects.get(filename="discount-authority.md")
    page = f"/admin/knowledge/document/{document.pk}/change/"
    assert "20%" in admin_client.get(page).text
    Collection.objects.filter(pk=document.collection_id).update(owner=User.objects.get(username="director"))
    assert "20%" not in admin_client.get(page).text


def test_a_new_role_and_person_made_in_admin_have_their_rights_and_are_on_record(db, admin_client):
    sales = DataDomain.objects.get(name="sales").pk
    rows = {
        "domain_grants": {"domain": sales, "scope": "all"},
        "field_policies": {"domain": sales, "field": "cost", "access": "show"},
    }
    form = {"name": "Order reader", "labels": [Label.objects.get(name="orders.read").pk]}
    for prefix, row in rows.items():
        form |= {f"{prefix}-TOTAL_FORMS": 1, f"{prefix}-INITIAL_FORMS": 0}
        form |= {f"{prefix}-0-{name}": value for name, value in row.items()}
    assert (
        "cost, margin"
        in admin_client.post("/admin/permissions/role/add/", form | {"field_policies-0-field": "kost"}).text
    )
    assert admin_client.post("/admin/permissions/role/add/", form).status_code == 302
    assert "sales.cost: show" in Event.objects.first().payload.json

    person = {"username": "kim", "password1": "a-long-pass-9", "password2": "a-long-pass-9"}
    assert (
        admin_client.post(
            "/admin/permissions/user/add/", person | {"roles": [Role.objects.get(name="Order reader").pk]}
        ).status_code
        == 302
    )
    kim = User.objects.get(username="kim")
    assert (rights_of(kim).labels, kim.check_password("a-long-pass-9")) == ({"orders.read"}, True)
    assert Event.objects.first().target == f"user:{kim.pk}"
    assert "pbkdf2" not in Event.objects.first().payload.json


def test_deleting_a_collection_empties_its_indexes(stack, db, admin_client):
    pk = Collection.objects.get(name="Finance procedures").pk
    partitions = list(Partition.objects.filter(collection=pk))
    leftovers = [one.objects.filter(partition__in=partitions) for one in (Document, Window, PostingBlock)]
    leftovers.append(Chunk.objects.filter(document__collection=pk))
    assert all(one.exists() for one in leftovers)
    assert admin_client.post(f"/admin/knowledge/collection/{pk}/delete/", {"post": "yes"}).status_code == 302
    assert not any(one.exists() for one in leftovers)
    assert (Event.objects.first().action, Event.objects.first().target) == ("admin.delete", f"collection:{pk}")
