"""What WorkMate reaches belongs to its own environment, and is who it says it is."""

import socket
import ssl
import subprocess
import sys
import threading

import pytest
from django.utils import timezone

from agents.llm.endpoints import all_endpoints, endpoints_for
from agents.models import ModelProfile
from knowledge.models import Collection, Source
from knowledge.sources import sync
from permissions.models import Provider, User
from permissions.rights import rights_of
from tests.support.servers import JsonHandler, serving
from workmate.operations import doctor


@pytest.fixture
def production(db, settings):
    """A source, a model profile and a sign-in provider of production's, seen from staging."""
    asked = []

    class System(JsonHandler):
        def do_GET(self):
            asked.append(self.path)
            self.answer({}, 400)

        do_POST = do_GET

    with serving(System) as address:
        settings.ENVIRONMENT = "production"
        Source.objects.update(due_at=timezone.now().replace(year=2999))
        bucket = {"kind": "s3", "location": "s3://files/hr", "options": {"endpoint": address, "access_key": "a"}}
        rows = [
            Source.objects.create(collection=Collection.objects.first(), token="canary", **bucket),
            ModelProfile.objects.create(name="Production's model", base_url=address, token="canary"),
            Provider.objects.create(name="Production's sign-in", issuer=address, client_id="a", token="canary"),
        ]
        settings.ENVIRONMENT = "staging"
        yield rows, asked


def act(client, row, action):
    form = {"action": action, "_selected_action": [row.pk]}
    return client.post(f"/admin/{row._meta.app_label}/{row._meta.model_name}/", form, follow=True).text


def test_another_environments_source_model_and_sign_in_are_never_used(production, client, admin_client):
    (_, profile, provider), asked = production
    east = User.objects.get(username="east")
    profile.departments.add(east.department)
    ModelProfile.objects.create(name="Staging's", base_url="https://staging.example/v1", is_default=True)
    sync.sync_next()
    act(admin_client, profile, "test")
    assert client.get(f"/sign-in/with/{provider.pk}/").status_code == 404
    assert ("Production" in client.get("/sign-in/").text, asked) == (False, [])
    assert [one.name for one in (*endpoints_for(rights_of(east)), *all_endpoints())] == ["Staging's"] * 2
    assert len([text for _, text in doctor.CHECKS["Connections"]() if "made for production" in text]) == 3


def test_taking_one_over_keeps_nothing_that_reaches_the_other_environment(production, admin_client):
    (source, profile, provider), asked = production
    for row in (source, profile, provider):
        assert "This environment" in act(admin_client, row, "adopt_here")
        row.refresh_from_db()
        assert (row.environment, row.token, row.is_usable) == ("staging", "", False)
    assert (source.location, source.options, profile.base_url, provider.client_id) == ("", {"access_key": "a"}, "", "")
    sync.sync_next()
    assert (asked, all_endpoints()) == ([], [])


CONNECT = "from workmate.celery import app; app.connection_for_write().ensure_connection(max_retries=0)"


@pytest.mark.parametrize(
    ("name", "is_trusted", "talks"),
    [("127.0.0.1", False, False), ("127.0.0.9", True, False), ("127.0.0.1", True, True)],
)
def test_celery_talks_to_redis_over_tls_only_after_checking_its_certificate(
    tmp_path, monkeypatch, name, is_trusted, talks
):
    key, certificate, heard = tmp_path / "key.pem", tmp_path / "certificate.pem", []
    make = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=redis"]
    make += ["-addext", f"subjectAltName=IP:{name}", "-keyout", key, "-out", certificate]
    subprocess.run(make, check=True, capture_output=True)
    (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)

    def listen():
        try:
            with server.accept()[0] as plain, tls.wrap_socket(plain, server_side=True) as client:
                heard.append(client.recv(1000))
        except OSError:
            heard.append(b"")
        server.close()

    with socket.create_server(("127.0.0.1", 0)) as server:
        (listening := threading.Thread(target=listen, daemon=True)).start()
        monkeypatch.setenv("REDIS_URL", f"rediss://:canary@127.0.0.1:{server.getsockname()[1]}/0")
        monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "workmate.settings")
        if is_trusted:
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        subprocess.run([sys.executable, "-c", CONNECT], capture_output=True, timeout=100)
        listening.join(10)
    assert [b"canary" in words for words in heard] == [talks]
