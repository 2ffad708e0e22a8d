from contextlib import ExitStack

import pytest
from django.test import Client

from common.locks import job_lock
from permissions.models import Department, Pilot
from tests.support.waiting import eventually


@pytest.fixture
def counting(db):
    """Keeps the stack's own collector out, which would wait for this test's rows."""
    with ExitStack() as held:
        for name in ("figures", "gaps"):
            eventually(lambda name=name: held.enter_context(job_lock(name)))
        yield


@pytest.fixture
def team(db, unique):
    return Department.objects.create(name=f"Team {unique}")


@pytest.fixture
def pilot(team):
    return Pilot.objects.create(department=team, stage="pilot")


@pytest.fixture
def client_of():
    def signed_in(user):
        (client := Client()).force_login(user)
        return client

    return signed_in


@pytest.fixture
def reviewer(db, make_user, client_of):
    client = client_of(user := make_user(labels=["tasks.review"], is_superuser=True, is_staff=True))
    client.user = user
    return client
