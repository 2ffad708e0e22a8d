"""A test's tier follows from the fixtures that it uses, and it can reach nothing above that tier.

    no_server   Runs in the test's own process.
    postgres    Uses `db`: PostgreSQL alone, holding the demo company's people, roles and connections.
    stack       Uses `stack`, `live`, a browser or `new_home`: any server, up to the whole of `workmate up`.

Each tier is a marker, so `pytest -m postgres` selects one.
"""

import errno
import socket

import pytest
from django.conf import settings

from common.pubsub import redis_client

TIERS = ("no_server", "postgres", "stack")
TIER_OF_FIXTURE = {"django_db_setup": "postgres", "stack": "stack", "new_home": "stack", "chromium": "stack"}
_running = {"tier": "stack"}  # Benchmarks use the same servers without pytest.
absent_systems = set()  # Where the PostgreSQL tier's connections point.


def tier_of(item):
    """A marker can raise the tier, for one parameter of a fixture, but never lower it."""
    needed = [TIER_OF_FIXTURE.get(name) for name in item.fixturenames] + [mark.name for mark in item.iter_markers()]
    return max((tier for tier in needed if tier in TIERS), key=TIERS.index, default="no_server")


def require(tier):
    """Called by whatever starts a server."""
    if TIERS.index(_running["tier"]) < TIERS.index(tier):
        pytest.fail(f"This needs a fixture of the {tier} tier. See tests/support/tiers.py.")


@pytest.hookimpl(tryfirst=True)
def pytest_itemcollected(item):
    item.add_marker(tier_of(item))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    _running["tier"] = tier_of(item)


@pytest.fixture(autouse=True)
def _stay_in_tier(request, monkeypatch):
    """WorkMate carries on without search or a business system, so a test that misses them could pass in vain.

    Redis only hurries things up. It is always away in the lower tiers, whether or not the stack is running.
    """
    connect, missed = socket.socket.connect, []

    def connect_within_tier(self, address):
        if address == str(settings.INFERENCE_SOCKET) or address in absent_systems:
            missed.append(address)
            require("stack")
        if f"unix://{address}" == redis_url:
            raise ConnectionRefusedError(errno.ECONNREFUSED, "This tier has no Redis")
        return connect(self, address)

    redis_url = settings.REDIS_URL
    if tier_of(request.node) != "stack":
        redis_client().connection_pool.disconnect()
        monkeypatch.setattr(socket.socket, "connect", connect_within_tier)
    yield
    if missed:  # It may have been on another thread.
        require("stack")
