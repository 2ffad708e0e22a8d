"""Brings the parts up in the order in which they need each other."""

import ipaddress
import socket
from collections.abc import Callable

import httpx2
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from knowledge import vector_index
from knowledge.inference import client as inference
from knowledge.inference.conversion import converted
from knowledge.models import Document
from permissions.accounts import create_first_admin
from permissions.models import User
from tools.labels import declare_labels
from workmate import health
from workmate.launcher import children
from workmate.launcher.postgres import postgres
from workmate.launcher.servers import installed_servers
from workmate.launcher.supervisor import Supervisor


def is_loopback(host: str) -> bool:
    return ipaddress.ip_address(socket.getaddrinfo(host, None)[0][4][0]).is_loopback


def claim_port(host: str, port: int) -> int:
    """Checks that the port is free. Port 0 asks for any."""
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            return int(probe.getsockname()[1])
    except (OSError, OverflowError) as error:
        cause = str(error).partition(" (")[0].rpartition("] ")[2].lower()
        raise CommandError(f"Port {port} cannot be used: {cause}. Choose another with --port.") from None


def start_everything(supervisor: Supervisor, *, host: str, port: int, demo: bool) -> None:
    _start_stores(supervisor)
    call_command("migrate", verbosity=0, skip_checks=True)
    declare_labels()
    if not settings.INFERENCE_URL:
        _start_inference(supervisor)
    print("Starting WorkMate", flush=True)
    first_start = not User.objects.exists()
    if demo:
        _start_demo(supervisor)
    else:
        create_first_admin(password=settings.HOME.secret("first-password", 12))
    for worker in children.workers():
        supervisor.start(worker)
    if demo and first_start:
        # The first question should find the policies, so the page opens only once they are indexed.
        print("Indexing the demo company's documents", flush=True)
        _wait(supervisor, inference.answers, "the inference server")
        _wait(supervisor, lambda: not Document.objects.unfinished().exists(), "the demo documents")
    supervisor.start(children.web(host, port))
    address = host if is_loopback(host) else {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    readyz = httpx2.URL(scheme="http", host=address, port=port, path="/readyz")
    with httpx2.Client(trust_env=False, headers={"Host": "localhost"}) as client:
        _wait(supervisor, lambda: client.get(readyz).is_success, "the web process, workers and inference")
    connection.close()


def _wait(supervisor: Supervisor, check: Callable[[], bool], what: str) -> None:
    supervisor.wait_until(lambda: health.holds(check), what)


def _start_stores(supervisor: Supervisor) -> None:
    if settings.OWN_REDIS:
        supervisor.start(children.valkey(installed_servers()))
        _wait(supervisor, health.broker_answers, "Valkey")
    elif not health.holds(health.broker_answers):
        raise CommandError("The server at REDIS_URL does not answer.")
    if settings.OWN_DATABASE:
        supervisor.start(postgres(settings.HOME, installed_servers()))
        _wait(supervisor, health.database_answers, "PostgreSQL")


def _start_inference(supervisor: Supervisor) -> None:
    embedders = [converted("embedder", settings.EMBEDDING_MODEL)]
    if (space := vector_index.active_space()) and space.model != settings.EMBEDDING_MODEL:
        print(f"Documents will move from {space.model} to {settings.EMBEDDING_MODEL} in the background", flush=True)
        try:
            embedders.append(converted("embedder", space.model))
        except CommandError as error:
            print(f"{error}. Until they have moved, search goes by keywords.", flush=True)
    supervisor.start(children.inference(converted("reranker", settings.RERANKING_MODEL), embedders))


def _start_demo(supervisor: Supervisor) -> None:
    port = claim_port("127.0.0.1", 0)
    supervisor.start(children.demo_systems(port))
    systems_url = f"http://127.0.0.1:{port}"
    _wait(supervisor, lambda: httpx2.get(f"{systems_url}/openapi.json", trust_env=False).is_success, "the demo systems")
    call_command("load_demo", systems_url)
