import pytest
from django.core.exceptions import ValidationError

from demo.company import PEOPLE
from knowledge import sharing
from knowledge.models import Collection
from permissions.models import DataDomain, Department, User
from permissions.rights import Rights, rights_of
from tests.support.plugins import Account
from tools.gateway.filtering import RightsFilter

pytestmark = pytest.mark.usefixtures("db")


def seen(user, *accounts):
    return RightsFilter(rights_of(user)).apply(list(accounts))


def account(**fields):
    return Account(**{"id": "A", "region": "north", "iban": "DE00123456789012"} | fields)


def test_no_grant_means_no_rights(make_user):
    rights = rights_of(make_user(is_superuser=True))
    assert (rights.labels, rights.rows, rights.fields) == (set(), {}, {})
    assert seen(make_user(), account()) == []


def test_a_department_s_roles_and_region_reach_down_the_tree(make_user):
    team = Department.objects.create(name="Key accounts", parent=Department.objects.get(name="Sales East"))
    rights = rights_of(make_user(department=team))
    assert {"orders.read", "knowledge.search"} <= rights.labels
    assert rights.row_scope("sales").regions == {"east"}
    assert "orders.read" not in rights_of(make_user(department="Sales")).labels


def test_a_disabled_account_has_no_rights_even_through_an_old_copy_of_it():
    east = User.objects.get(username="east")
    User.objects.filter(pk=east.pk).update(is_active=False)
    assert rights_of(east) == Rights()
    assert not Collection.objects.visible_to(east).exists()


@pytest.mark.parametrize(
    ("department", "scope", "expected"),
    [
        ("Sales East", "all", ["region", "below", "own", "blank"]),
        ("Sales East", "region", ["region"]),
        ("Sales", "region", []),
        ("Sales", "department", ["below"]),
        ("Sales East", "department", []),
        (None, "department", []),
        (None, "own", ["own"]),
    ],
)
def test_each_scope_gives_its_rows(make_user, department, scope, expected):
    user = make_user(department=department, rows=[("accounts", scope)])
    rows = [
        account(id="region", region="east"),
        account(id="below", department="Sales South"),
        account(id="own", owner=user.username),
        account(id="blank", region=""),
    ]
    assert [row["id"] for row in seen(user, *rows)] == expected


@pytest.mark.parametrize(("access", "shown"), [(None, None), ("mask", "****9012"), ("show", "DE00123456789012")])
def test_a_sensitive_field_is_hidden_masked_or_shown(make_user, access, shown):
    user = make_user(rows=[("accounts", "all")], fields=[("accounts", "iban", access)] if access else [])
    assert seen(user, account())[0].get("iban") == shown


def test_two_roles_do_not_add_up_to_one_role_s_fields_on_the_other_s_rows(make_user):
    user = make_user(department="Sales East", rows=[("accounts", "region")], fields=[("accounts", "iban", "show")])
    user.roles.create(name="Sees all rows").domain_grants.create(
        domain=DataDomain.objects.get(name="accounts"), scope="all"
    )
    assert ["iban" in row for row in seen(user, account(region="east"), account())] == [True, False]


def test_a_department_cannot_be_moved_below_itself():
    sales = Department.objects.get(name="Sales")
    sales.parent = Department.objects.get(name="Sales East")
    with pytest.raises(ValidationError, match="below itself"):
        sales.full_clean()


@pytest.mark.parametrize(
    ("group", "readers"),
    [
        (None, {"admin"}),
        ("intern", {"admin", "intern"}),
        ("Support agent", {"admin", "support"}),
        ("sales", {"admin", "director", "east", "south", "north", "west"}),
        ("department:Finance", {"admin", "finance"}),
        ("everyone", {person[0] for person in PEOPLE}),
    ],
)
def test_a_collection_is_visible_to_its_owner_and_those_it_is_shared_with(group, readers):
    collection = sharing.create_collection("C", owner=User.objects.get(username="admin"), acting_user=None)
    if group:
        sharing.share(collection, sharing.find_audience(group), acting_user=None)
    people = User.objects.filter(is_demo=True)
    assert {one.username for one in people if collection in Collection.objects.visible_to(one)} == readers


def test_a_name_that_is_both_a_person_and_a_department_is_not_guessed():
    with pytest.raises(ValidationError, match="department:Finance, user:finance"):
        sharing.find_audience("finance")
