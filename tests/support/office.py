"""The demo's real calendar and mail servers, and ways to look behind the tools."""

import imaplib
import select
import socket
import socketserver
import threading
from contextlib import contextmanager
from email import message_from_bytes, policy
from urllib.parse import urlsplit

import httpx2
from icalendar import Calendar

from demo.systems.office.servers import Office
from tools.testing import Bench


def running_office(tmp_path_factory):
    with Office(tmp_path_factory.mktemp("office"), "secret") as running:
        yield running


def address(user):
    return f"{user}@larkspur.example"


def _bench(office, user, url, options, secret=None):
    password = secret or office.passwords[address(user)]
    bench = Bench(url, username=address(user), secret=password, options=options, user=user, time_zone="Asia/Shanghai")
    bench.user.email = address(user)
    return bench


def calendar_of(office, user, *, url=None, colleagues="{address}/calendar/", secret=None):
    return _bench(office, user, url or office.addresses["http"], {"colleague_calendar": colleagues}, secret)


def mail_of(office, user, *, imap=None, smtp=None, secret=None):
    options = {"smtp_address": smtp or office.addresses["smtp"]}
    return _bench(office, user, imap or office.addresses["imap"], options, secret)


def data(envelope):
    assert envelope["status"] != "error", envelope
    return envelope["data"]


def refusal(envelope):
    assert envelope["status"] == "error", envelope
    return f"{envelope['error']['code']}: {envelope['error']['message']}"


class CalendarApp(httpx2.Client):
    """Another program on the same person's calendar."""

    def __init__(self, office, user):
        url = f"{office.addresses['http']}/{address(user)}/calendar/"
        super().__init__(base_url=url, auth=(address(user), office.passwords[address(user)]), trust_env=False)

    def empty(self):
        self.delete("").raise_for_status()
        self.request("MKCALENDAR", "").raise_for_status()
        return self

    def save(self, name, *events):
        """Each event is given as its lines."""
        lines = [line for one in events for line in ("BEGIN:VEVENT", f"UID:{name}", *one, "END:VEVENT")]
        text = "\r\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:test", *lines, "END:VCALENDAR", ""])
        self.put(f"{name}.ics", content=text).raise_for_status()

    def stored(self):
        return Calendar.from_ical(self.get("").raise_for_status().content)


@contextmanager
def mail_app(office, user, folder="INBOX"):
    with imaplib.IMAP4("127.0.0.1", urlsplit(office.addresses["imap"]).port) as client:
        client.login(address(user), office.passwords[address(user)])
        client.select(folder)
        yield client


def receive(office, user, content, arrived=None):
    with mail_app(office, user) as client:
        assert (
            client.append("INBOX", None, arrived, content if isinstance(content, bytes) else content.encode())[0]
            == "OK"
        )


def mails_in(office, user, folder="INBOX", *, subject=""):
    with mail_app(office, user, folder) as client:
        numbers = client.search(None, "ALL")[1][0].split()
        contents = [client.fetch(one, "(BODY.PEEK[])")[1][0][1] for one in numbers]
    mails = [message_from_bytes(one, policy=policy.default) for one in contents]
    return [one for one in mails if subject in str(one["Subject"])]


@contextmanager
def relay(target, *, tls=None, request=lambda sent: sent, answer=lambda sent, answered: answered):
    """A port in front of one of our servers. It can add TLS and alter the traffic; an answer of None cuts the line."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            near, sent = tls.wrap_socket(self.request, server_side=True) if tls else self.request, b""
            with near, socket.create_connection(("127.0.0.1", urlsplit(target).port)) as far:
                while True:
                    source = select.select([near, far], [], [])[0][0]
                    if not (chunk := source.recv(65536)):
                        return
                    if source is near:
                        sent += chunk
                        far.sendall(request(chunk))
                    elif (chunk := answer(sent, chunk)) is None:
                        return
                    else:
                        near.sendall(chunk)

    class Server(socketserver.ThreadingTCPServer):
        daemon_threads = True

        def handle_error(self, *_):
            pass  # Clients hang up on a certificate that they do not trust.

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"{urlsplit(target).scheme}{'s' if tls else ''}://127.0.0.1:{server.server_address[1]}"
        server.shutdown()
