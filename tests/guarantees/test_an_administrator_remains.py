"""No change may leave nobody who can sign in and administer."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import pytest
from django.db import connection, transaction
from django.test import Client

from insights.people_import.importing import Plan, apply_plan
from insights.people_import.reading import read_people_file
from insights.retention.erasure import CannotErase, erase_person
from permissions.admin.people import UserAdmin
from permissions.models import Provider, User
from permissions.sign_in.administrators import NoAdministratorLeft, keeping_an_administrator
from tests.support.forms import admin_form

PEOPLE, REFUSED = "/admin/permissions/user/", "nobody who can sign in and administer"


def untick(client, address, box, **typed):
    sent = admin_form(client.get(address)) | typed
    del sent[box]
    return client.post(address, sent)


@pytest.fixture
def only(db, admin_user):
    User.objects.exclude(pk=admin_user.pk).update(is_superuser=False)
    return admin_user


@pytest.mark.parametrize("box", ["is_superuser", "is_active"])
def test_the_only_administrator_keeps_their_rights_until_another_can_sign_in(only, admin_client, make_user, box):
    other, address = make_user(is_superuser=True, is_staff=True), f"{PEOPLE}{only.pk}/change/"
    refused = untick(admin_client, address, box, name="Typed")
    assert (REFUSED in refused.text, admin_form(refused)["name"]) == (True, ["Typed"])
    assert "successfully" not in refused.text + admin_client.get(PEOPLE).text
    with pytest.raises(CannotErase, match="only administrator"):
        erase_person(only, acting_user=None)
    other.set_password("a long pass phrase")
    other.save()
    assert untick(admin_client, address, box).status_code == 302
    assert not getattr(User.objects.get(pk=only.pk), box)


def test_the_only_administrator_keeps_their_password(only, admin_client):
    sent = {"usable_password": "false", "unset-password": ""}
    assert REFUSED in admin_client.post(f"{PEOPLE}{only.pk}/password/", sent, follow=True).text
    assert User.objects.get(pk=only.pk).has_usable_password()


@pytest.mark.parametrize("way", ["disable", "delete", "delete selected", "unlink"])
def test_the_only_administrator_keeps_their_single_sign_on(only, client, way):
    only.set_unusable_password()
    only.save()
    client.force_login(only)
    provider = Provider.objects.create(name="Only", issuer="https://id.example", client_id="only", enabled=True)
    identity, providers = only.identities.create(issuer=provider.issuer, subject="1"), "/admin/permissions/provider/"
    selected = {"action": "delete_selected", "post": "yes"}
    page = {
        "disable": lambda: untick(client, f"{providers}{provider.pk}/change/", "enabled"),
        "delete": lambda: client.post(f"{providers}{provider.pk}/delete/", {"post": "yes"}, follow=True),
        "delete selected": lambda: client.post(providers, selected | {"_selected_action": provider.pk}, follow=True),
        "unlink": lambda: client.post(
            "/admin/permissions/identity/", selected | {"_selected_action": identity.pk}, follow=True
        ),
    }[way]()
    assert (REFUSED in page.text, "uccessfully" in page.text) == (True, False)
    assert (Provider.objects.get(pk=provider.pk).enabled, only.identities.count()) == (True, 1)


def test_an_import_takes_no_right_from_an_administrator(only):
    entries = read_people_file(b"username,name,roles,is_superuser,is_active\nadmin,Renamed,-,no,no\n", "a.csv").entries
    apply_plan(Plan(entries), acting_user=only)
    assert User.objects.filter(name="Renamed", is_superuser=True, is_active=True, password=only.password).exists()


@pytest.fixture
def pair(live, make_user):
    others = list(User.objects.filter(is_superuser=True).values_list("pk", flat=True))
    User.objects.filter(pk__in=others).update(is_superuser=False)
    two = [make_user(is_superuser=True, is_staff=True, password="a long pass phrase") for _ in range(2)]
    yield two
    User.objects.filter(pk__in=[one.pk for one in two]).update(is_superuser=False, is_staff=False)
    User.objects.filter(pk__in=others).update(is_superuser=True)


def test_of_two_administrators_who_step_down_at_once_one_remains(pair, monkeypatch):
    together, log_change = Barrier(2), UserAdmin.log_change

    def slowly(*arguments):
        time.sleep(1)  # Both have saved by now, unless one waits for the other.
        return log_change(*arguments)

    def step_down(person):
        (client := Client()).force_login(person)
        sent = admin_form(client.get(address := f"{PEOPLE}{person.pk}/change/"))
        del sent["is_superuser"]
        together.wait(60)
        status = client.post(address, sent).status_code
        connection.close()
        return status

    monkeypatch.setattr(UserAdmin, "log_change", slowly)
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(step_down, pair)) == [200, 302]
    assert User.objects.filter(is_superuser=True).count() == 1


def test_such_changes_wait_for_each_other_even_without_the_audit_chains_lock(pair):
    together = Barrier(2)

    def step_down(person):
        together.wait(60)
        # The outer transaction commits late, as one does that has more work to do.
        with suppress(NoAdministratorLeft), transaction.atomic():
            with keeping_an_administrator():
                User.objects.filter(pk=person.pk).update(is_superuser=False)
            time.sleep(1)
        connection.close()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(step_down, pair))
    assert User.objects.filter(is_superuser=True).count() == 1
