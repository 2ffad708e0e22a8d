import base64
import hashlib
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.utils import timezone

from audit.models import Payload
from permissions.models import Role
from permissions.rights import rights_of
from tests.support.plugins import TARGET, list_accounts
from tools.catalogue.registry import offers_to, systems
from tools.connections.links import connect_account, link_to
from tools.connections.trial import try_connection
from tools.gateway.envelopes import explain
from tools.models import Connection, ToolSwitch
from tools.plugin import Access, System, ToolError
from tools.testing import Bench, Reply, json_server

ADD = "/admin/tools/connection/add/?kind="
FORM = {"name": "Ledger", "base_url": "https://ledger.example", "sign_in": "token"}


def page_of(connection):
    return f"/admin/tools/connection/{connection.pk}/change/"


@pytest.fixture
def person(db, client, make_user):
    user = make_user(labels=["accounts.use"])
    client.force_login(user)
    return user


def is_offered(user):
    return "list_accounts" in offers_to(rights_of(user))


@pytest.mark.parametrize("system", systems())
def test_each_system_has_a_form(db, admin_client, system):
    assert systems()[system].address_example in admin_client.get(ADD + system).text


def test_a_token_is_never_shown_recorded_or_sent_to_a_new_address(db, admin_client):
    assert admin_client.post(ADD + "target", FORM | {"new_token": " canary-token\n"}).status_code == 302
    connection = Connection.objects.get(name="Ledger")
    assert (connection.token, "canary" in connection.encrypted_token) == ("canary-token", False)
    assert "canary-token" not in admin_client.get(page_of(connection)).text
    assert not Payload.objects.filter(json__contains="canary-token").exists()
    assert (
        "Enter the secret again"
        in admin_client.post(page_of(connection), FORM | {"base_url": "https://mine.example"}).text
    )


def test_a_webhook_s_address_is_a_secret_too(db, admin_client):
    form = {"name": "Ops", "sign_in": "none", "option_service": "WeCom"}
    admin_client.post(ADD + "chat-group", form | {"base_url": "https://chat.example/send?key=canary-key"})
    connection = Connection.objects.get(name="Ops")
    assert "canary-key" not in admin_client.get(page_of(connection)).text + connection.base_url
    assert not Payload.objects.filter(json__contains="canary-key").exists()
    admin_client.post(page_of(connection), form | {"base_url": "https://chat.example", "description": "On call"})
    connection.refresh_from_db()
    assert (connection.description, connection.address) == ("On call", "https://chat.example/send?key=canary-key")


@pytest.mark.parametrize(
    "address", ["ledger.example", "ftp://a.example", "https://me:pw@a.example", "http://a:b", "http://[fe80::1]/"]
)
def test_an_unusable_address_is_refused(db, admin_client, address):
    assert list(admin_client.post(ADD + "target", FORM | {"base_url": address}).context["adminform"].errors) == [
        "base_url"
    ]


def test_a_connection_for_one_role_stays_closed_when_that_role_is_deleted(person, admin_client):
    role = Role.objects.create(name="Keepers")
    admin_client.post(ADD + "target", FORM | {"roles": [role.pk]})
    assert not is_offered(person)
    person.roles.add(role)
    assert is_offered(person)
    role.delete()
    assert not is_offered(person)


def test_a_call_acts_as_the_person_who_connected_their_own_account(person, client, make_user):
    with json_server({"GET /accounts": []}) as server:
        connection = Connection.objects.create(
            system="target", base_url=server.address, sign_in="password", per_person=True
        )
        assert not is_offered(person)
        page = client.post(f"/accounts/{connection.pk}/", {"username": "kim", "secret": "密码 1"}, follow=True).text
    assert ("Connected as kim" in page, "It works" in page, "密码" in page) == (True, True, False)
    assert server.requests[0].headers["Authorization"] == "Basic " + base64.b64encode("kim:密码 1".encode()).decode()
    assert (is_offered(person), is_offered(make_user(labels=["accounts.use"]))) == (True, False)
    client.post(f"/accounts/{connection.pk}/", {"disconnect": ""})
    assert not is_offered(person)


def test_personal_passwords_do_not_follow_a_connection_to_a_new_address(person, admin_client):
    form = FORM | {"sign_in": "password", "per_person": "on"}
    admin_client.post(ADD + "target", form)
    connection = Connection.objects.get(name="Ledger")
    connect_account(connection, username="kim", secret="pw", acting_user=person)
    admin_client.post(page_of(connection), form | {"description": "See https://wiki.example"})
    assert is_offered(person)
    admin_client.post(page_of(connection), form | {"base_url": "https://mine.example"})
    assert not is_offered(person)


class Provider:
    """Follows RFC 6749 and RFC 7636, with refresh tokens that work once."""

    def __init__(self):
        self.challenge, self.issued = None, 0

    def __call__(self, asked):
        form = dict(parse_qsl(asked.body.decode()))
        digest = hashlib.sha256(form.get("code_verifier", "").encode()).digest()
        is_valid = {
            "authorization_code": base64.urlsafe_b64encode(digest).decode().rstrip("=") == self.challenge,
            "refresh_token": form.get("refresh_token") == f"refresh-{self.issued}",
            "client_credentials": True,
        }[form["grant_type"]]
        if not is_valid or asked.headers["Authorization"] != "Basic " + base64.b64encode(b"app:s%3A1").decode():
            return Reply({"error": "invalid_grant"}, 400)
        self.issued += 1
        tokens = {"access_token": f"access-{self.issued}", "refresh_token": f"refresh-{self.issued}"}
        return tokens | {"token_type": "Bearer", "expires_in": 3600, "scope": "read"}


@pytest.fixture
def provider(db):
    fake = Provider()
    with json_server({"POST /token": fake, "GET /accounts": []}) as server:
        addresses = {
            "base_url": server.address,
            "authorize_url": f"{server.address}/in",
            "token_url": f"{server.address}/token",
        }
        fake.connection = Connection(
            system="target", sign_in="oauth", username="app", scopes="read write", per_person=True, **addresses
        )
        fake.connection.token = "s:1"
        fake.connection.save()
        yield fake


def test_oauth_connects_a_person_renews_their_token_and_says_when_it_cannot(person, client, provider):
    connection = provider.connection

    def sign_in(state=None):
        asked = dict(parse_qsl(urlsplit(client.get(f"/accounts/{connection.pk}/sign-in/").url).query))
        provider.challenge = asked["code_challenge"]
        return client.get(asked["redirect_uri"], {"code": "c", "state": state or asked["state"]}, follow=True).text

    assert "nothing was connected" in sign_in(state="someone else's")
    assert not is_offered(person)
    assert "asked for but not granted: write" in sign_in()
    assert [link_to(connection, person).secret for _ in range(2)] == ["access-1"] * 2
    for expected in ("access-2", "access-3"):
        connection.accounts.update(expires_at=timezone.now())
        assert link_to(connection, person).headers == {"Authorization": f"Bearer {expected}"}
    connection.accounts.update(expires_at=timezone.now())
    provider.issued += 1
    with pytest.raises(ToolError, match="did not accept the sign-in"):
        link_to(connection, person).http.get("accounts")


def test_a_shared_oauth_connection_gets_one_token_for_everyone(person, provider):
    provider.connection.per_person = False
    assert [link_to(provider.connection, user).secret for user in (person, None)] == ["access-1"] * 2


@pytest.mark.parametrize(
    ("answer", "access", "writes", "finding"),
    [
        ([], Access(True, True), True, "It works. Its rights fit its tools."),
        ([], Access(True, False), True, "The account cannot write, so these tools will fail: Set a limit, Set it."),
        ([], Access(True, True), False, "The account can write, though its tools only read."),
        (Reply(status=403), Access(), True, "“List accounts” does not work. The system does not let this account"),
    ],
)
def test_testing_a_connection_shows_where_declared_and_real_rights_differ(
    db, admin_user, answer, access, writes, finding
):
    ToolSwitch.objects.filter(name__startswith="set_limit").update(enabled=writes)
    system = System(name=TARGET.name, title="Target", probe=lambda context: access)
    with json_server({"GET /accounts": answer}) as server:
        [found] = try_connection(
            Connection.objects.create(system="target", base_url=server.address), system, acting_user=admin_user
        )
    assert found.text.startswith(finding)
    assert {request.method for request in server.requests} == {"GET"}


def test_a_connector_reaches_no_other_host_by_address_or_by_redirect():
    with (
        json_server({}) as other,
        json_server({"GET /accounts": Reply(status=307, headers={"Location": other.address})}) as own,
    ):
        bench = Bench(own.address, secret="token")
        assert "redirects are not followed" in bench.run(list_accounts)["error"]["message"]
        with pytest.raises(Exception) as refusal:
            bench.context(list_accounts).http.get(other.address)
    assert (explain(refusal.value).code, other.requests) == ("permission", [])
