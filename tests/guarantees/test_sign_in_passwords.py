import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx2
import pytest
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from audit.models import Event
from permissions.models import Attempt, User
from permissions.sign_in import throttle
from tests.support.signing_in import PASSWORD, is_signed_in, with_password


def test_case_width_and_address_do_not_dodge_the_lock_on_a_name_and_time_lifts_it(client, person):
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in person.username)
    for number, name in enumerate([person.username.upper(), wide, f" {person.username}", *[person.username] * 7]):
        assert "is wrong" in with_password(client, name, "a guess", REMOTE_ADDR=f"192.0.2.{number}").text
    assert "Too many attempts" in with_password(client, person.username).text
    Attempt.objects.update(at=timezone.now() - timedelta(minutes=11))
    assert with_password(client, person.username).status_code == 302


def test_one_network_cannot_try_name_after_name(client, person, monkeypatch):
    monkeypatch.setitem(throttle.FAILURES, "address", 3)
    for number in range(3):
        with_password(client, f"name{number}", REMOTE_ADDR=f"2001:db8::{number}")
    assert "Too many attempts" in with_password(client, person.username, REMOTE_ADDR="2001:db8::ff").text
    assert with_password(client, person.username, REMOTE_ADDR="2001:db8:1::1").status_code == 302


def test_guesses_sent_together_get_no_more_tries(live, unique):
    def is_checked(_):
        try:
            with throttle.attempt(name=unique, address=unique):
                raise ValidationError("Wrong")
        except ValidationError as error:
            return not isinstance(error, throttle.TooManyAttempts)
        finally:
            connection.close()

    with ThreadPoolExecutor(20) as threads:
        assert sum(threads.map(is_checked, range(30))) == 10


def test_behind_a_proxy_the_address_is_the_one_that_the_proxy_saw(live, unique, settings):
    with httpx2.Client(base_url=live.url, trust_env=False) as browser:
        proof = browser.get("/sign-in/").cookies[settings.CSRF_COOKIE_NAME]
        form = {"username": unique, "password": "a guess", "csrfmiddlewaretoken": proof}
        browser.post("/sign-in/", data=form, headers={"X-Forwarded-For": "198.51.100.1, 192.0.2.7"})
    event = Event.objects.get(target=throttle.key_of("name", unique))
    assert json.loads(event.payload.json)["address"] == "192.0.2.7"


def test_a_session_ends_twelve_hours_after_signing_in_however_it_is_used(client, person):
    with_password(client, person.username)
    ends = Session.objects.get(pk=client.session.session_key).expire_date
    assert timedelta(hours=11, minutes=59) < ends - timezone.now() <= timedelta(hours=12)
    client.get("/security/second-factor/")  # It writes to the session.
    assert Session.objects.get(pk=client.session.session_key).expire_date == ends


def test_changing_one_s_password_takes_the_old_one_and_signs_other_browsers_out(client, person):
    def change(old, new):
        return client.post("/security/password/", {"old_password": old, "new_password1": new, "new_password2": new})

    other = Client()
    for browser in (client, other):
        with_password(browser, person.username)
    assert "incorrectly" in change("a guess", "a newer, longer one").text
    assert Event.objects.first().action == "sign-in.fail"
    assert "too short" in change(PASSWORD, "short").text
    change(PASSWORD, "a newer, longer one")
    assert (Event.objects.first().action, is_signed_in(client), is_signed_in(other)) == ("password.change", True, False)
    assert with_password(other, person.username, "a newer, longer one").status_code == 302


@pytest.mark.parametrize(
    ("command", "action"), [("changepassword", "password.change"), ("createsuperuser", "user.create")]
)
def test_commands_that_give_a_way_in_are_on_record(person, monkeypatch, command, action):
    monkeypatch.setattr("getpass.getpass", lambda prompt: "typed at the prompt")
    if command == "changepassword":
        call_command(command, person.username)
    else:
        call_command(command, username="root", email="root@x.example", interactive=False)
        person = User.objects.get(username="root")
    event = Event.objects.first()
    assert (event.action, event.target, event.actor) == (action, f"user:{person.pk}", "(system)")
