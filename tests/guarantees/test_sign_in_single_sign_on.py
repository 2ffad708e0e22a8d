import json
import os
import subprocess
import sys
from urllib.parse import parse_qsl, urlsplit

import httpx2
import pytest

from audit.models import Event
from permissions.models import Department, Identity, Provider, Role, SignInPolicy, User
from tests.support.oidc_provider import CLIENT_ID, SECRET
from tests.support.signing_in import PASSWORD, enrolled, is_signed_in, with_password
from tests.support.stack import free_port

KIM = {"sub": "kim-1", "preferred_username": "kim", "name": "Kim Lau", "email": "kim@x.example", "groups": ["staff"]}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("provider"), free_port()
    command = [sys.executable, "-m", "tests.support.oidc_provider", folder, str(port)]
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout.readline() == "ready\n"
        yield folder, f"http://127.0.0.1:{port}/o"
        child.terminate()


@pytest.fixture
def provider(db, server):
    made = Provider.objects.create(name="Company", issuer=server[1], client_id=CLIENT_ID, token=SECRET)
    made.mappings.create(group="staff", role=Role.objects.get(name="Web researcher"))
    made.mappings.create(
        group="east", role=Role.objects.get(name="Approver"), department=Department.objects.get(name="Sales East")
    )
    return made


@pytest.fixture
def visit(client, provider, server):
    def visit_provider(to="/", **claims):
        """Gives what the provider sends the browser back with."""
        (server[0] / "claims.json").write_text(json.dumps(KIM | claims))
        answer = httpx2.get(client.get(f"/sign-in/with/{provider.pk}/", {"next": to}).url, trust_env=False)
        return dict(parse_qsl(urlsplit(answer.headers["Location"]).query))

    return visit_provider


@pytest.fixture
def arrive(client, visit):
    return lambda **claims: client.get("/sign-in/returned/", visit(**claims))


def held_by_kim():
    kim = User.objects.get(username="kim")
    return {role.name for role in kim.roles.all()}, str(kim.department)


def test_groups_give_roles_and_a_department_and_take_back_only_what_they_gave(client, arrive):
    assert arrive(groups=["staff", "east", "unmapped"], is_superuser=True, to="/security/").url == "/security/"
    kim = User.objects.get(username="kim")
    assert is_signed_in(client)
    assert (kim.name, kim.is_staff, kim.is_superuser, kim.has_usable_password()) == ("Kim Lau", False, False, False)
    assert held_by_kim() == ({"Web researcher", "Approver"}, "Sales East")
    kim.roles.add(Role.objects.get(name="Accountant"))
    assert arrive(groups="staff", preferred_username="renamed", to="//elsewhere.example/").url == "/"
    assert held_by_kim() == ({"Web researcher", "Accountant"}, "None")
    arrive(groups=None)
    assert held_by_kim() == ({"Accountant"}, "None")
    assert Event.objects.filter(action="user.groups", target=f"user:{kim.pk}").count() == 3


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ({"nonce": "another"}, "nonce"),
        ({"aud": "another-client"}, "aud"),
        ({"aud": [CLIENT_ID, "another"], "azp": "another"}, "azp"),
        ({"iss": "https://other.example"}, "iss"),
        ({"exp": 1000}, "Expired"),
        ({"sub": ""}, "sub"),
        ({"forge": "other key"}, "BadSignature"),
        ({"forge": "client secret"}, "HS256"),
        ({"forge": "unsigned"}, "none"),
        ({"groups": ["unmapped"]}, "groups is mapped"),
        ({"preferred_username": "a b"}, "do not make an account"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_id_token_signs_nobody_in(client, arrive, claims, cause):
    assert arrive(**claims).url == "/sign-in/"
    assert not is_signed_in(client)
    assert not Identity.objects.exists()
    assert cause in json.loads(Event.objects.first().payload.json)["cause"]


def test_an_answer_counts_only_for_the_attempt_that_asked_for_it(client, visit):
    earlier = visit()
    for spoil in ({"state": "wrong"}, {"code": earlier["code"]}, {"iss": "https://other.example"}):
        answer = visit()
        client.get("/sign-in/returned/", answer | spoil)
        assert "was not completed" in client.get("/sign-in/returned/", answer, follow=True).text
        assert not is_signed_in(client)


@pytest.mark.parametrize("claim", ["preferred_username", "email"])
def test_a_matching_name_or_address_takes_over_no_account_until_an_admin_links_it(
    client, admin_client, arrive, provider, claim
):
    director = User.objects.get(username="director")
    claims = {claim: {"preferred_username": "Ｄirector", "email": director.email.upper()}[claim]}
    arrive(**claims)
    assert not is_signed_in(client)
    link = {"user": director.pk, "issuer": provider.issuer}
    link["subject"] = json.loads(Event.objects.first().payload.json)["subject"]
    assert admin_client.post("/admin/permissions/identity/add/", link).status_code == 302
    arrive(**claims)
    assert client.get("/").context["user"] == director
    admin_client.post(f"/admin/permissions/identity/{director.identities.get().pk}/delete/", {"post": "yes"})
    assert not director.roles.filter(name="Web researcher").exists()


def test_a_disabled_account_stays_out_and_a_second_factor_is_still_asked_for(client, arrive):
    arrive()
    enrolled(User.objects.get(username="kim"))
    assert (arrive().url, is_signed_in(client)) == ("/sign-in/code/", False)
    User.objects.filter(username="kim").update(is_active=False)
    assert (arrive().url, is_signed_in(client)) == ("/sign-in/", False)


def test_passwords_can_be_turned_off_for_all_but_administrators(client, person, make_user):
    SignInPolicy.objects.update(passwords_for_administrators_only=True)
    assert "is wrong" in with_password(client, person.username).text
    with_password(client, make_user(password=PASSWORD, is_superuser=True).username)
    assert is_signed_in(client)


def test_admin_keeps_the_secret_encrypted_and_wants_https(db, admin_client):
    form = {"name": "P", "client_id": "c", "new_token": "canary-secret", "scopes": "openid", "groups_claim": "groups"}
    form |= {"username_claim": "upn", "mappings-TOTAL_FORMS": 0, "mappings-INITIAL_FORMS": 0}
    page = "/admin/permissions/provider/"
    assert "Use an https" in admin_client.post(f"{page}add/", form | {"issuer": "http://id.example"}).text
    admin_client.post(f"{page}add/", form | {"issuer": "https://id.example"})
    made = Provider.objects.get()
    assert made.token == "canary-secret"
    seen = admin_client.get(f"{page}{made.pk}/change/").text + made.encrypted_token + Event.objects.first().payload.json
    assert "canary" not in seen
