import base64
import ipaddress
import ssl
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.office import address, mail_of, refusal, relay, running_office
from tools.builtin.mail import account
from tools.builtin.mail.actions import list_unread_mail
from tools.builtin.mail.system import probe
from tools.plugin import SignIn

office = pytest.fixture(running_office, scope="module")


def probed(bench):
    return probe(bench.context(list_unread_mail))


@pytest.fixture
def tls(tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=test")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    builder = builder.add_extension(
        x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))]), False
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (tmp_path / "both.pem").write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem) + private)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "both.pem")
    return context


def test_the_probe_tries_both_servers(office):
    bench = mail_of(office, "east")
    assert (probed(bench).can_read, probed(bench).can_write) == (True, True)
    bench.options = {}
    assert not probed(bench).can_write and "no SMTP address" in probed(bench).warnings[0]
    assert "refused the credentials" in refusal(mail_of(office, "east", secret="wrong").run(list_unread_mail))


def test_certificates_are_verified(office, tls, tmp_path, monkeypatch):
    with relay(office.addresses["imap"], tls=tls) as imaps, relay(office.addresses["smtp"], tls=tls) as smtps:
        assert "cannot be trusted" in refusal(mail_of(office, "east", imap=imaps).run(list_unread_mail))
        assert "cannot be trusted" in probed(mail_of(office, "east", smtp=smtps)).warnings[0]
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "both.pem"))
        assert probed(mail_of(office, "east", imap=imaps, smtp=smtps)).can_write


def test_only_loopback_goes_without_tls():
    hosts = ("127.0.0.1", "[::1]", "localhost", "mail.example", "127.0.0.1.example", "10.0.0.1")
    assert [account.endpoint(f"imap://{one}").security for one in hosts] == ["none"] * 3 + ["starttls"] * 3


def test_no_password_goes_to_a_distant_server_that_lacks_tls(office, monkeypatch):
    bench, real = mail_of(office, "east"), account.endpoint

    def as_if_distant(scheme):
        return lambda url: replace(real(url), security="starttls") if url.startswith(scheme) else real(url)

    monkeypatch.setattr(account, "endpoint", as_if_distant("smtp"))
    assert "no encryption" in probed(bench).warnings[0]
    monkeypatch.setattr(account, "endpoint", as_if_distant("imap"))
    assert "no encryption" in refusal(bench.run(list_unread_mail))


def test_an_oauth_token_is_sent_as_xoauth2(office):
    """Our servers take no tokens, so the relay trades exactly the right one for the password."""
    user = address("east")
    token = base64.b64encode(f"user={user}\1auth=Bearer t0ken\1\1".encode())
    password = base64.b64encode(f"\0{user}\0{office.passwords[user]}".encode())

    def trade(sent):
        return sent.replace(b"XOAUTH2", b"PLAIN").replace(token, password)

    with relay(office.addresses["imap"], request=trade) as imap, relay(office.addresses["smtp"], request=trade) as smtp:
        context = mail_of(office, "east", imap=imap, smtp=smtp, secret="t0ken").context(list_unread_mail)
        link = replace(context.link, sign_in=SignIn.OAUTH, username="")
        assert probe(replace(context, links=(link,))).can_write
