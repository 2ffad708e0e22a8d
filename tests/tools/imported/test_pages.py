import pytest

from permissions.models import Label
from permissions.rights import rights_of
from tools.catalogue.labels import declare_labels
from tools.imported.definitions import Definition, Parameter
from tools.imported.importing import import_tools
from tools.models import Connection
from tools.results.store import ResultStore
from tools.testing import Reply, json_server

ROWS = [{"name": f"part {number}"} for number in range(5)]


def numbered(request, first=1):
    """A page of two rows, its number, and whether more follow."""
    page = int(request.query.get("page", first))
    start = 2 * (page - first)
    return ROWS[start : start + 2], page, start + 2 < len(ROWS)


def by_link_header(request):
    rows, page, has_more = numbered(request)
    return Reply(rows, headers={"Link": f"</parts?page={page + 1}>; rel=next"} if has_more else {})


def by_link_in_the_body(request):
    rows, page, has_more = numbered(request)
    return {"count": 5, "next": f"https://shop.example/parts?page={page + 1}" if has_more else None, "results": rows}


def by_cursor(request):
    start = int(request.query.get("cursor", "c0")[1:])
    return {"data": ROWS[start : start + 2], "meta": {"nextCursor": f"c{start + 2}" if start < 3 else ""}}


def by_offset(request):
    start = int(request.query.get("offset", 0))
    return {"issues": ROWS[start : start + 2], "total_count": 5}


def by_total_header(request):
    return Reply(numbered(request)[0], headers={"X-Total-Count": "5"})


def counted_from_zero(request):
    return {"content": numbered(request, first=0)[0], "totalElements": 5}


@pytest.fixture
def listed(run, make_user):
    """Imports a read of that system and calls it. Gives its envelope, and the result with all pages."""

    def call_it(answer, parameter, given=""):
        with json_server({"GET /parts": answer}) as server:
            user, options = make_user(department="Support"), {"inside_company": True}
            connection = Connection.objects.create(system="http", name="Shop", base_url=server.address, options=options)
            shape = {"type": "string" if parameter == "cursor" else "integer"}
            parameters = [Parameter(name=parameter, sent_as=parameter, place="query", shape=shape)]
            definition = Definition(key="GET /parts", name="parts", method="GET", path="/parts", parameters=parameters)
            [row] = import_tools(connection, [definition], acting_user=user)
            row.effect, row.enabled = "read", True
            row.save()
            declare_labels()
            user.roles.get().labels.add(Label.objects.get(name=row.label))
            [call] = run(f"/{row.name} {given}", user).calls
            return call.envelope, ResultStore(user, rights_of(user)).result(call.reference).with_all_pages()

    return call_it


@pytest.mark.parametrize(
    ("answer", "parameter", "given"),
    [
        (by_link_header, "page", ""),
        (by_link_header, "page", "page=3"),
        (by_link_in_the_body, "page", "page=2"),
        (by_cursor, "cursor", ""),
        (by_offset, "offset", "offset=4"),
        (by_total_header, "page", ""),
        (counted_from_zero, "page", ""),
        (counted_from_zero, "page", "page=1"),
    ],
)
def test_an_imported_list_is_known_for_a_page_and_fetched_whole(listed, answer, parameter, given):
    envelope, whole = listed(answer, parameter, given)
    assert (envelope.get("partial"), whole.rows, whole.is_partial) == ("page", ROWS, False)


@pytest.mark.parametrize(
    ("answer", "parameter"),
    [(by_link_header, "colour"), ({"parts": ROWS[:2], "has_more": True}, "page")],
    ids=["no argument leads on", "the argument is ignored"],
)
def test_an_imported_list_whose_other_pages_are_out_of_reach_stays_partial(listed, answer, parameter):
    envelope, whole = listed(answer, parameter)
    assert (envelope["truncated"], whole.rows, whole.is_partial) == (True, ROWS[:2], True)


@pytest.mark.parametrize("answer", [{"id": 7, "total": 900, "lines": ROWS}, {"total": 5, "parts": ROWS}])
def test_a_whole_answer_is_not_taken_for_a_page(listed, answer):
    assert not listed(answer, "page")[0]["truncated"]
