import base64

import pytest
from django.test import Client

from audit.models import Event
from permissions.models import Department, SecondFactor, SignInPolicy, User
from permissions.sign_in import second_factor
from permissions.sign_in.open_connections import user_of_session
from tests.support.signing_in import code_of, enrolled, is_signed_in, shown, with_password


def signs_in(user, code):
    client = Client()
    with_password(client, user.username)
    client.post("/sign-in/code/", {"code": code})
    return is_signed_in(client)


def test_codes_are_those_of_rfc_6238():
    assert second_factor.totp(base64.b32encode(b"12345678901234567890")).generate(59) == b"287082"


def test_a_person_sets_an_app_up_and_needs_a_code_to_remove_it(client, person):
    client.force_login(person)
    page = "/security/second-factor/"
    key = shown(client.get(page), "key").replace(" ", "")
    assert "is wrong" in client.post(page, {"code": code_of(key, 5)}).text
    codes = shown(client.post(page, {"code": code_of(key)}, follow=True), "codes").split()
    client.post(page, {"saved": ""})
    stored = str(SecondFactor.objects.values().get(user=person))
    assert (len(set(codes)), key in stored, codes[0].replace("-", "") in stored) == (10, False, False)
    client.post(page, {"code": "000"})
    assert second_factor.is_enrolled(person)
    client.post(page, {"code": codes[0]})
    assert not second_factor.is_enrolled(person)


def test_a_password_alone_opens_no_page_api_admin_or_socket(client, person):
    User.objects.filter(pk=person.pk).update(is_superuser=True, is_staff=True)
    key, _ = enrolled(person)

    def entries():
        pages = [client.get(page).status_code == 200 for page in ("/", "/security/", "/admin/", "/api/v1/tools/")]
        return {*pages, user_of_session(client.session.session_key) == person}

    assert with_password(client, person.username).url == "/sign-in/code/"
    assert entries() == {False}
    halfway = client.session.session_key
    client.post("/sign-in/code/", {"code": code_of(key, 1)})
    assert (entries(), user_of_session(halfway)) == ({True}, None)


def test_a_code_or_recovery_code_works_once(person):
    key, recovery = enrolled(person)
    code = code_of(key, 1)
    tried = [code, code, recovery[0].upper(), recovery[0], recovery[1]]
    assert [signs_in(person, one) for one in tried] == [True, False, True, False, True]


def test_five_wrong_codes_stop_the_right_one_even_after_the_password_is_given_again(person):
    key, _ = enrolled(person)
    assert not any(signs_in(person, code) for code in ["", "1", "\0", "零", code_of(key, 9), code_of(key, 1)])


@pytest.mark.parametrize("change", [{"is_active": False}, {"password": "another"}])
def test_a_half_finished_sign_in_ends_with_its_password_or_account(client, person, change):
    key, _ = enrolled(person)
    with_password(client, person.username)
    User.objects.filter(pk=person.pk).update(**change)
    assert client.post("/sign-in/code/", {"code": code_of(key, 1)}).url == "/sign-in/"


@pytest.mark.parametrize("rule", ["role", "inherited role", "administrators"])
def test_whoever_must_have_an_app_sets_it_up_before_getting_in(client, person, rule):
    if rule == "role":
        person.roles.update(requires_second_factor=True)
    elif rule == "inherited role":
        Department.objects.get(name="Larkspur Instruments").roles.update(requires_second_factor=True)
        User.objects.filter(pk=person.pk).update(department=Department.objects.get(name="IT"))
    else:
        SignInPolicy.objects.update(second_factor_for_administrators=True)
        User.objects.filter(pk=person.pk).update(is_staff=True)
    key = shown(with_password(client, person.username, follow=True), "key").replace(" ", "")
    assert not is_signed_in(client)
    assert "recovery codes" in client.post("/sign-in/code/", {"code": code_of(key)}, follow=True).text
    assert is_signed_in(client)
    assert client.post("/security/second-factor/", {"saved": ""}).url == "/"


def test_an_administrator_resets_it_on_record(client, admin_client, person):
    enrolled(person)
    admin_client.post("/admin/permissions/user/", {"action": "reset_second_factor", "_selected_action": person.pk})
    assert (Event.objects.first().action, Event.objects.first().actor) == ("second-factor.remove", "admin")
    assert with_password(client, person.username).url == "/"
