"""Brings the parts up in the order in which they need each other."""

import ipaddress
import socket

import httpx2
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from knowledge.inference import client as inference
from knowledge.models import Document
from permissions.models import User
from workmate.launcher import children, ports
from workmate.launcher.stores import start_stores, wait
from workmate.launcher.supervisor import Supervisor
from workmate.operations import readiness
from workmate.operations.upgrading import upgrade


def is_loopback(host: str) -> bool:
    return ipaddress.ip_address(socket.getaddrinfo(host, None)[0][4][0]).is_loopback


def start_everything(supervisor: Supervisor, *, host: str, port: int, demo: bool) -> None:
    start_stores(supervisor)
    upgrade(with_first_admin=not demo)
    readiness.refuse_if_any(readiness.startup_problems())
    if not settings.INFERENCE_URL:
        supervisor.start(children.inference(f"unix:{settings.INFERENCE_SOCKET}"))
    print("Starting WorkMate", flush=True)
    first_start = not User.objects.exists()
    if demo:
        _start_demo(supervisor)
    for number in range(1, settings.AGENT_WORKERS + 1):
        supervisor.start(children.agent_worker(number))
    supervisor.start(children.index_worker())
    if demo and first_start:
        # The first question should find the policies, so the page opens only once they are indexed.
        print("Indexing the demo company's documents", flush=True)
        wait(supervisor, inference.is_up, "the inference server")
        wait(supervisor, lambda: not Document.objects.unfinished().exists(), "the demo documents")
    supervisor.start(children.web(host, port))
    address = host if is_loopback(host) else {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    readyz = httpx2.URL(scheme="http", host=address, port=port, path="/readyz")
    _wait_for_page(supervisor, readyz, "the web process, workers and inference")
    connection.close()


def _wait_for_page(supervisor: Supervisor, url: httpx2.URL, what: str) -> None:
    with httpx2.Client(trust_env=False, headers={"Host": "localhost"}) as client:
        wait(supervisor, lambda: client.get(url).is_success, what)


def _start_demo(supervisor: Supervisor) -> None:
    port, listener = ports.listen_on_loopback()
    supervisor.start(children.demo_systems(listener))
    systems_url = f"http://127.0.0.1:{port}"
    _wait_for_page(supervisor, httpx2.URL(f"{systems_url}/openapi.json"), "the demo systems")
    call_command("load_demo", systems_url)
