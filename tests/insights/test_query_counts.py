"""No admin page asks more of the database as use grows. benchmarks/console.py times them at full size."""

import random

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support import history

USUALLY_AT_MOST = 12
AT_MOST = {"Role": 30, "Pilot": 25, "Specialist": 26, "Chain": 35, "Task": 28, "permissions/user/N/erase/": 24}
AT_MOST |= {"console: review": 42, "console: access": 34, "console: setup": 25, "console: gaps": 13, "Table": 15}


def test_no_page_passes_its_pinned_query_count_or_needs_more_for_more_rows(stack, counting, client_of):
    reviewer = history.make_up(10, 100, random.Random(1))
    client, pages = client_of(reviewer), history.admin_pages(reviewer)

    def queries_of(path):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200, path
        return len(queries)

    few = {name: queries_of(path) for name, path in pages.items()}
    history.make_up(30, 150, random.Random(2))
    many = {name: queries_of(path) for name, path in pages.items()}
    assert {
        name: count for name, count in many.items() if count > min(few[name], AT_MOST.get(name, USUALLY_AT_MOST))
    } == {}
