import pytest

from agents.models import Schedule


@pytest.fixture
def employee(live, make_user, api_of):
    """Makes the API client of a new person. Their schedules go afterwards."""
    made = []

    def make(department="Support", **more):
        api = api_of(user := make_user(department=department, **more))
        api.user = user
        made.append(user)
        return api

    yield make
    Schedule.objects.filter(owner__in=made).delete()
