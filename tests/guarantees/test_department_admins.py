import pytest
from django.contrib import admin
from django.urls import reverse

from audit.models import Event
from permissions.delegation import effective_rights
from permissions.models import Department, Pilot, Role, User
from permissions.sign_in import second_factor
from tests.support.signing_in import enrolled

PEOPLE, DEPARTMENTS = "/admin/permissions/user/", "/admin/permissions/department/"


def department(name):
    return Department.objects.get(name=name)


def role(name):
    return Role.objects.get(name=name)


@pytest.fixture
def boss(db, client, admin_client, make_user):
    """Sits in Sales and is its admin. May hand out one role, which they do not hold."""
    user = make_user(department="Sales")
    form = {"is_active": "on", "department": user.department_id, "roles": [user.roles.get().pk]}
    form |= {"administers": user.department_id, "grantable_roles": [role("Web researcher").pk]}
    assert admin_client.post(f"{PEOPLE}{user.pk}/change/", form).status_code == 302
    client.force_login(user)
    return User.objects.get(pk=user.pk)


@pytest.fixture
def member(boss):
    return User.objects.create_user("member", email="member@x.example", department=department("Sales"))


def edit(client, person, **changes):
    form = {"is_active": "on", "department": person.department_id, "roles": [one.pk for one in person.roles.all()]}
    reply = client.post(f"{PEOPLE}{person.pk}/change/", form | changes)
    person.refresh_from_db()
    return reply


def test_they_manage_their_own_people_and_sub_departments(client, boss, member):
    client.post(f"{DEPARTMENTS}add/", {"name": "Key accounts", "parent": boss.department_id})
    team = department("Key accounts")
    edit(client, member, name="Mei", department=team.pk, roles=[role("Web researcher").pk])
    assert (member.name, member.department, member.roles.get()) == ("Mei", team, role("Web researcher"))
    assert (Event.objects.first().actor, Event.objects.first().target) == (boss.username, f"user:{member.pk}")
    edit(client, member, is_active="")
    edit(client, member, is_active="on")
    assert not member.is_active


def test_every_other_part_of_admin_is_closed(client, boss):
    for kind in set(admin.site._registry) - {User, Department, Pilot}:
        page = reverse(f"admin:{kind._meta.app_label}_{kind._meta.model_name}_changelist")
        assert client.get(page).status_code == 403, page
        assert client.get(f"{page}add/").status_code in (403, 404), page
        assert page not in client.get("/admin/").text
    roles = {"app_label": "permissions", "model_name": "user", "field_name": "roles"}
    assert client.get("/admin/autocomplete/", roles).status_code == 403


def test_no_page_names_anything_outside_their_subtree(stack, client, boss, member):
    outside = Department.objects.filter(pk=department("Sales").parent_id)
    outside.update(name="canary company")
    User.objects.create_user("canary", department=outside.get()).roles.create(name="canary role")
    own = [f"{PEOPLE}{member.pk}/", f"{PEOPLE}{boss.pk}/", f"{DEPARTMENTS}{boss.department_id}/"]
    pages = ["/admin/", PEOPLE, DEPARTMENTS, f"{PEOPLE}add/", f"{DEPARTMENTS}add/", "/admin/search/?s=an&extended=1"]
    pages += [f"{PEOPLE}?q=an&_facets=1", *(page + part for page in own for part in ("change/", "history/"))]
    for model, field in (("user", "department"), ("department", "manager")):
        pages.append(f"/admin/autocomplete/?app_label=permissions&model_name={model}&field_name={field}")
    for page in pages:
        reply = client.get(page)
        assert (reply.status_code, "canary" in reply.text) == (200, False), page


@pytest.mark.parametrize("part", ["change/", "history/", "password/", "delete/"])
def test_a_guessed_id_looks_like_a_missing_one(client, boss, part):
    for page, pk in ((PEOPLE, User.objects.get(username="finance").pk), (DEPARTMENTS, department("Finance").pk)):
        for send in (client.get, client.post):
            hidden, missing = send(f"{page}{pk}/{part}"), send(f"{page}999999/{part}")
            assert hidden.status_code == missing.status_code != 200


def test_they_cannot_edit_themselves_another_admin_or_their_own_department(client, boss, make_user):
    for person in (boss, make_user(department="Sales", is_superuser=True, is_staff=True)):
        assert edit(client, person, roles=[role("Web researcher").pk]).status_code == 403
    User.objects.filter(pk=boss.pk).update(department=department("Sales East"))
    for name in ("Sales", "Sales East"):
        form = {"name": name, "parent": department("Sales South").pk, "roles": [role("Web researcher").pk]}
        assert client.post(f"{DEPARTMENTS}{department(name).pk}/change/", form).status_code == 403


def test_fields_that_their_forms_leave_out_are_ignored(client, boss, member):
    extra = {"is_superuser": "on", "is_staff": "on", "administers": boss.department_id, "email": "me@x.example"}
    assert edit(client, member, **extra).status_code == 302
    assert (member.is_superuser, member.is_staff, member.administers) == (False, False, None)
    assert member.email == "member@x.example"
    east = department("Sales East")
    form = {"name": east.name, "parent": east.parent_id, "roles": [east.roles.get().pk]}
    assert client.post(f"{DEPARTMENTS}{east.pk}/change/", form | {"region": "s", "manager": boss.pk}).status_code == 302
    assert (department(east.name).region, department(east.name).manager) == ("east", east.manager)


def test_they_give_no_other_role_directly_or_by_a_move_and_move_nobody_out(client, boss, member):
    for change in (
        {"roles": [role("Sales director").pk]},
        {"department": department("Sales East").pk},
        {"department": department("Finance").pk},
        {"department": ""},
    ):
        assert edit(client, member, **change).status_code == 200
        assert (member.roles.count(), member.department.name) == (0, "Sales")
    team = Department.objects.create(name="Team", parent=department("Sales"))
    moved = client.post(f"{DEPARTMENTS}{team.pk}/change/", {"name": "Team", "parent": department("Sales East").pk})
    assert "may not give or take: Sales representative" in moved.text


def test_naming_a_sub_department_cannot_widen_their_own_rows(client, boss):
    boss.roles.add(role("IT engineer"))  # It sees the projects of one's department and those below it.
    before = effective_rights(boss)
    reply = client.post(f"{DEPARTMENTS}add/", {"name": "Treasury", "parent": boss.department_id}, follow=True)
    assert "would widen your own rights" in reply.text
    assert effective_rights(boss) == before


def test_they_get_no_account_to_sign_in_as(client, boss, member):
    passwords = dict.fromkeys(["password", "password1", "password2"], "known to the boss")
    client.post(f"{PEOPLE}add/", {"username": "puppet", "department": boss.department_id} | passwords)
    puppet = User.objects.get(username="puppet")
    for person in (puppet, member):
        assert client.post(f"{PEOPLE}{person.pk}/password/", passwords).status_code == 403
        assert not User.objects.get(pk=person.pk).has_usable_password()


def test_they_reset_the_second_factor_only_of_someone_who_holds_no_more(client, boss, member):
    people = [member, boss, *User.objects.filter(username__in=["director", "finance"])]
    for person in people:
        enrolled(person)
    client.post(PEOPLE, {"action": "reset_second_factor", "_selected_action": [one.pk for one in people]})
    assert [second_factor.is_enrolled(one) for one in people] == [False, True, True, True]
