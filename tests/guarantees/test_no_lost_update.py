"""A form that was opened earlier and is saved later overwrites nothing, and keeps what was typed."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from decimal import Decimal
from uuid import uuid4

import pytest
from django.contrib import admin
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from agents.automation.playbooks import library
from agents.models import Deputy, ModelProfile, Playbook
from insights.retention.erasure import erase_person
from permissions.admin.roles import RoleAdmin
from permissions.models import DataDomain, Label, Role, User
from tests.support.forms import STALE, admin_form, form_in
from tests.support.pages import press
from tests.workmate.web.test_admin import FIRST_ROWS

STEPS = [{"id": "found", "tool": "search_knowledge", "arguments": {"query": "leave"}}]


def page_for(row):
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])


def another_value(row, field):
    value = getattr(row, field.name)
    if field.is_relation:
        return field.related_model.objects.exclude(pk=getattr(value, "pk", None)).last()
    if field.choices:
        return next(one for one, _ in field.flatchoices if one != value)
    match value:
        case bool():
            return not value
        case str():
            return f"{value} #"  # Which leaves YAML valid.
        case list():
            return [*value, str(uuid4())]
        case dict():
            return value | {"x": "y"}
        case timedelta():
            return value + timedelta(hours=1)
        case int() | float() | Decimal() | None:
            return field.to_python((value or 0) + 1)


def changes_to(form):
    """For each stored field that the form edits, a function that changes it behind the form's back."""
    row = form.instance
    for field in (*row._meta.fields, *row._meta.many_to_many):
        if field.name not in form.fields or form.fields[field.name].disabled or form[field.name].is_hidden:
            continue
        if field.many_to_many:
            held, other = getattr(row, field.name), field.related_model.objects.last()
            yield field, lambda held=held, other=other: held.clear() if held.exists() else held.add(other)
        elif (value := another_value(row, field)) != getattr(row, field.name):
            same = type(row).objects.filter(pk=row.pk)
            yield field, lambda same=same, values={field.name: value}: same.update(**values)


@pytest.mark.parametrize("kind", admin.site._registry, ids=lambda kind: kind.__name__)
def test_every_admin_form_notices_a_change_to_any_of_its_fields_and_rows(db, rf, admin_client, admin_user, kind):
    pages, request = admin.site._registry[kind], rf.get("/")
    request.user = admin_user
    if not pages.has_change_permission(request):
        return
    if not pages.get_queryset(request).exists():
        FIRST_ROWS[kind.__name__](kind)
    address = page_for(row := pages.get_queryset(request).order_by("pk").last())
    opened = admin_client.get(address)
    sent, changes = admin_form(opened), list(changes_to(opened.context["adminform"].form))
    for inline in opened.context["inline_admin_formsets"]:
        for form in inline.formset.initial_forms[:1]:
            changes += [*changes_to(form), ("a row", type(form.instance).objects.filter(pk=form.instance.pk).delete)]
    assert changes or kind.__name__ == "Database"
    for what, change in changes:
        with transaction.atomic():
            change()
            newer = pages.state_of(kind.objects.get(pk=row.pk))
            assert STALE in admin_client.post(address, sent).text, what
            assert pages.state_of(kind.objects.get(pk=row.pk)) == newer, what
            transaction.set_rollback(True)
    assert STALE not in admin_client.post(address, sent).text


def test_an_old_page_enables_nobody_even_when_it_is_saved_twice(db, admin_client, make_user):
    person, given = make_user(name="Ann Lee"), Role.objects.get(name="Buyer")
    typed = admin_form(admin_client.get(address := page_for(person))) | {"name": "Ann Li"}
    typed["roles"].append(given.pk)
    User.objects.filter(pk=person.pk).update(is_active=False)
    person.roles.clear()
    refused = admin_client.post(address, typed)
    assert (STALE in refused.text, User.objects.get(pk=person.pk).name) == (True, "Ann Lee")
    assert admin_client.post(address, admin_form(refused)).status_code == 302
    person.refresh_from_db()
    assert (person.name, person.is_active, list(person.roles.all())) == ("Ann Li", False, [given])


def test_an_old_page_restores_nobody_who_was_erased(db, admin_client, admin_user, make_user):
    person = make_user(name="Ann Lee", email="ann@x.example", department="IT")
    sent = admin_form(admin_client.get(address := page_for(person)))
    erase_person(person, acting_user=admin_user)
    admin_client.post(address, admin_form(admin_client.post(address, sent)))
    person.refresh_from_db()
    assert (person.name, person.email, person.department, person.is_active) == ("", "", None, False)


def test_typed_rows_survive_and_a_value_that_both_changed_is_shown(db, admin_client, make_user):
    role = make_user(rows=[("sales", "own"), ("sales", "region"), ("sales", "department")]).roles.get()
    region = role.domain_grants.get(scope="region")
    typed = admin_form(admin_client.get(address := page_for(role)))
    typed |= {"description": "Mine", "domain_grants-0-DELETE": "on", "domain_grants-1-scope": "all"}
    row = {"domain": DataDomain.objects.get(name="sales").pk, "field": "cost", "access": "mask"}
    typed |= {"field_policies-TOTAL_FORMS": 1} | {f"field_policies-0-{name}": value for name, value in row.items()}
    Role.objects.filter(pk=role.pk).update(description="Theirs")
    role.labels.add(Label.objects.get(name="orders.read"))
    region.delete()
    refused = admin_client.post(address, typed)
    assert ("“Theirs”" in refused.text, "“All rows”" in refused.text) == (True, True)
    assert admin_client.post(address, admin_form(refused)).status_code == 302
    role.refresh_from_db()
    assert (role.description, role.labels.get().name) == ("Mine", "orders.read")
    assert (role.domain_grants.get().scope, str(role.field_policies.get())) == ("department", "sales.cost: mask")


def test_a_mistake_in_between_does_not_make_an_old_page_new(db, admin_client, make_user):
    person = make_user()
    typed = admin_form(admin_client.get(address := page_for(person))) | {"email": "no address"}
    corrected = admin_form(admin_client.post(address, typed)) | {"email": "a@x.example"}
    User.objects.filter(pk=person.pk).update(is_active=False)
    assert STALE in admin_client.post(address, corrected).text


def test_of_two_pages_that_are_saved_at_once_the_second_notices(live, make_user, monkeypatch):
    role, clients, save_model = make_user().roles.get(), [Client(), Client()], RoleAdmin.save_model
    for client in clients:
        client.force_login(User.objects.get(username="admin"))
    sent = admin_form(clients[0].get(page_for(role)))

    def slowly(*arguments):
        time.sleep(1)  # Both have compared by now, unless one waits for the other.
        return save_model(*arguments)

    def save(client, description):
        status = client.post(page_for(role), sent | {"description": description}).status_code
        connection.close()
        return status

    monkeypatch.setattr(RoleAdmin, "save_model", slowly)
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(save, clients, ["Mine", "Theirs"])) == [200, 302]


def test_a_newer_secret_is_noticed_and_a_typed_one_is_asked_for_again(db, admin_client):
    profile = FIRST_ROWS["ModelProfile"](ModelProfile)
    typed = admin_form(admin_client.get(page_for(profile))) | {"new_token": "canary-mine"}
    profile.token = "canary-theirs"
    profile.save()
    refused = admin_client.post(page_for(profile), typed).text
    assert ("Token: enter it again" in refused, "canary" in refused) == (True, False)
    assert ModelProfile.objects.get(pk=profile.pk).token == "canary-theirs"


def test_an_old_settings_page_takes_back_no_newer_setting(db, client, make_user):
    client.force_login(person := make_user())
    typed = form_in(client.get("/settings/"), "time_zone") | {"language": "en"}
    User.objects.filter(pk=person.pk).update(time_zone="Asia/Tokyo")
    refused = client.post("/settings/", typed)
    assert STALE in refused.text
    client.post("/settings/", form_in(refused, "time_zone"))
    person.refresh_from_db()
    assert (person.language, person.time_zone) == ("en", "Asia/Tokyo")


def test_an_old_page_shares_no_playbook_again(db, client, make_user):
    client.force_login(person := make_user(department="IT", labels=["playbooks.use", "knowledge.search"]))
    playbook = library.save({"name": "Leave", "steps": STEPS}, acting_user=person)
    library.share(playbook.pk, "IT", acting_user=person)
    sent = form_in(client.get(playbook.url), "department") | {"do": "share"}
    library.share(playbook.pk, None, acting_user=person)
    assert STALE in client.post(playbook.url, sent).text
    assert Playbook.objects.get(pk=playbook.pk).shared_with is None


def test_an_old_page_renames_no_collection_back(db, client, make_user):
    client.force_login(person := make_user())
    address = f"/knowledge/{person.own_collections.create(name='First').pk}/"
    sent = form_in(client.get(address), "name") | {"do": "rename"}
    client.post(address, sent | {"name": "Theirs"})
    refused = client.post(address, sent | {"name": "Mine"})
    assert (form_in(refused, "name")["name"], person.own_collections.get().name) == (["Mine"], "Theirs")


def test_an_old_page_replaces_no_newer_deputy(db, client, make_user):
    client.force_login(person := make_user())
    sent, until = form_in(client.get("/requests/"), "deputy"), str(timezone.localdate() + timedelta(3))
    client.post("/requests/", sent | {"deputy": "east", "until": until})
    refused = client.post("/requests/", sent | {"deputy": "south", "until": until})
    assert (STALE in refused.text, Deputy.objects.get(person=person).deputy.username) == (True, "east")
    client.post("/requests/", form_in(refused, "deputy"))
    assert Deputy.objects.get(person=person).deputy.username == "south"


@pytest.fixture
def author(make_user, api_of):
    api = api_of(user := make_user(labels=["playbooks.use", "knowledge.search"]))
    api.user, api.playbook = user, library.save({"name": "Leave", "steps": STEPS}, acting_user=user)
    return api


def test_an_old_editor_tab_overwrites_no_newer_playbook_unasked(author, page_of):
    path = f"playbooks/{author.playbook.pk}/"
    page = page_of(author.user, f"/{path}edit/")
    page.context.expected.append("409")
    (name := page.locator('#editor > [data-name="name"] input')).fill("Mine")
    author.put(path, json={"definition": {"name": "Theirs", "steps": STEPS}}).raise_for_status()
    for _ in range(2):
        with page.expect_response(f"**/api/v1/{path}"):
            press(page, "Save")
        expect(page.get_by_role("alert")).to_contain_text(STALE)
    expect(name).to_have_value("Mine")
    assert author.get(path).json()["name"] == "Theirs"
    press(page, "Save mine over it")
    expect(page.get_by_role("link", name="Export")).to_be_visible()
    assert [author.get(path).json()[key] for key in ("name", "version")] == ["Mine", 3]


def test_an_old_tab_renames_no_conversation_unasked(author, page_of):
    path = f"conversations/{author.use('search_knowledge', query='leave')['conversation']}/"
    page = page_of(author.user)
    page.context.expected.append("409")
    page.locator("#conversations li").first.hover()
    page.locator("[popovertarget=conversation-menu]").click()
    press(page, "Rename")
    page.locator("#renaming input").fill("Mine")
    author.patch(path, json={"title": "Theirs"}).raise_for_status()
    press(page.locator("#renaming"), "Save")
    expect(page.get_by_role("alert")).to_contain_text("“Theirs”")
    assert author.get(path).json()["title"] == "Theirs"
    press(page.locator("#renaming"), "Save")
    expect(page.locator("#conversations")).to_contain_text("Mine")
