import json
import re
import uuid
from dataclasses import replace
from datetime import UTC, date, datetime, time
from decimal import Decimal
from enum import IntEnum
from typing import Annotated

import pytest
from pydantic import BaseModel, create_model

from agents.models import Conversation, Task
from agents.prompt.personal_values import masker_for
from audit.models import Payload
from permissions.models import User
from permissions.rights import Rights
from privacy.finding.names import Names
from privacy.masking import Masker
from privacy.placeholders import PLACEHOLDER
from tests.support.fake_model import Turn, call, last_result, say
from tools.builtin.analysis.actions import read_result, summarise_result
from tools.catalogue.registry import coded_tools
from tools.gateway.filtering import RightsFilter
from tools.gateway.personal_values import RESULTS_READ
from tools.models import Call
from tools.plugin import Mark, Marks, Recalled, Result
from tools.testing import Bench


class Grade(IntEnum):
    SENIOR = 7


VALUES = [
    *(date(1990, 3, 14), datetime(1990, 3, 14, 5, 6, tzinfo=UTC), time(5, 6), uuid.UUID(int=77), Grade.SENIOR),
    *(Decimal("8500.50"), Decimal("8500.00"), 1.75, 1e-7, 8500, 42, 0, -3, 123456, True, False),
]


def as_the_model_gets(data, marks=None):
    seen = (kept := RightsFilter(Rights())).apply(data, marks)
    return Masker("scope", [Names(kept.personal_values)]).mask(seen)


@pytest.mark.parametrize("value", VALUES)
def test_a_marked_field_of_any_type_is_masked(value):
    personal = Annotated[type(value), Mark.PERSONAL]
    row = create_model("Row", one=(personal | None, ...), many=(list[personal], ...))(one=value, many=[value])
    masked = as_the_model_gets(row)
    assert PLACEHOLDER.fullmatch(masked["one"]) and masked["many"] == [masked["one"]]


def test_an_imported_tools_personal_keys_are_masked_and_equal_counts_are_not():
    person = {"Age": 42, "pay": {"net": 8500.5, "bonus": "900.00"}, "married": True, "orders": 42, "active": True}
    masked = as_the_model_gets({"people": [person]}, Marks("", {Mark.PERSONAL: ["age", "pay", "married"]}))
    assert json.loads(PLACEHOLDER.sub("_", json.dumps(masked["people"][0]))) == person | {
        "Age": "_",
        "pay": {"net": "_", "bonus": "_"},
        "married": "_",
    }


def test_the_keys_of_a_marked_mapping_are_masked_too():
    row = create_model("Row", pay=(Annotated[dict[str, int], Mark.PERSONAL], ...))(pay={"Ingrid Salo": 85})
    assert PLACEHOLDER.sub("_", json.dumps(as_the_model_gets(row))) == '{"pay": {"_": "_"}}'


class Employee(BaseModel):
    team: str = "Red"
    born: Annotated[date, Mark.PERSONAL] = date(1984, 3, 14)
    salary: Annotated[Decimal, Mark.PERSONAL] = Decimal("8765.50")
    age: Annotated[int, Mark.PERSONAL] = 87
    name: Annotated[str, Mark.PERSONAL] = "Ingrid Salo"


class Staff(BaseModel):
    rows: list[Employee]


@pytest.fixture
def staff(monkeypatch):
    """The search for tickets gives these instead, in this process."""
    rows, tools = [Employee()], coded_tools()
    tool = replace(tools["search_tickets"], function=lambda *_: Result(Staff(rows=rows)))
    monkeypatch.setitem(tools, "search_tickets", tool)
    return rows


def leaks_in(sent):
    return re.findall(r"(?<![\w-])(?:1984-03|8,?765|87(?![\w-])|Ingrid|Helena)", sent)


def about_the_first(request):
    return "{name}, born {born}, is {age} and earns {salary}.".format(**last_result(request)["data"]["rows"][0])


@pytest.mark.parametrize("others", [0, 400])
def test_a_birth_date_salary_and_age_reach_the_reader_but_never_the_provider(run, model, staff, others):
    staff += [Employee(salary=1000 + n, name=f"Colleague {n}") for n in range(others)]
    first = model.script(call("search_tickets", query="a"), lambda request: Turn(say=about_the_first(request)))
    done, later = run(first.marker, "support"), model.script(say("Yes."))
    run(later.marker, "support", after=done)
    assert done.task.answer == "Ingrid Salo, born 1984-03-14, is 87 and earns 8765.5."
    assert "born [PERSON_" in later.sent
    assert leaks_in(first.sent + later.sent) == []


@pytest.mark.parametrize("column", ["age", "person"])
def test_a_short_personal_number_stays_masked_when_its_cell_is_read_as_text(column):
    bench, kept = Bench(), RightsFilter(Rights())
    data = kept.apply({"rows": [{"age": 87, "person": Employee()}]}, Marks("", {Mark.PERSONAL: ["age"]}))
    bench.results["r-0000000000"] = Recalled("staff", data, personal=frozenset(kept.personal_values))
    page = bench.run(read_result, result="r-0000000000", text_field=column)
    masks = Masker("scope", [Names(bench.results[page["reference"]].personal)])
    assert "87" in page["data"]["text"] and leaks_in(masks.mask(page["data"]["text"])) == []


def test_a_summary_of_personal_columns_is_masked():
    bench, kept = Bench(), RightsFilter(Rights())
    data = kept.apply(Staff(rows=[Employee(), Employee(team="Blue", salary=1000, age=21)]))
    bench.results["r-0000000000"] = Recalled("staff", data, personal=frozenset(kept.personal_values))
    summary = bench.run(summarise_result, result="r-0000000000", date_column="born", sum="salary", max="age")
    assert summary["data"]["rows"] == [{"month": "1984-03", "count": 2, "sum_salary": 9765.5, "max_age": 87}]
    [masked] = Masker("scope", [Names(bench.results[summary["reference"]].personal)]).mask(summary["data"]["rows"])
    assert [name for name, value in masked.items() if not PLACEHOLDER.fullmatch(str(value))] == ["count"]


def test_audit_details_hold_neither_marked_values_nor_directory_names(run, model, staff):
    def raise_a_ticket(request):
        said = re.search(r"(\[PERSON_\w+\]), born .*?earns \[\w+\]", json.dumps(request["messages"]))[0]
        return call("create_ticket", title="Pay rise", description=f"{said}. Ask Helena Voss.")

    first = model.script(call("search_tickets", query="a"), lambda request: Turn(say=about_the_first(request)))
    later = model.script(raise_a_ticket, say("Done."))
    [written] = run(later.marker, "support", after=run(first.marker, "support")).calls
    assert written.status == "succeeded" and written.arguments["description"].startswith("Ingrid Salo, born 1984")
    details = [json.loads(one.json) for one in Payload.objects.filter(event__target=f"call:{written.pk}")]
    assert {one["arguments"]["description"] for one in details} == {
        "[PERSON], born [PERSON], is [PERSON] and earns [PERSON]. Ask [PERSON]."
    }
    assert {one["user"] for one in details} == {"support"}
    assert not re.search("1984-03|8765.5|Ingrid|Helena", str(details)) and "Pay rise" in str(details)
    assert leaks_in(later.sent) == []


@pytest.mark.parametrize("description", ["Moved to Elm Road", ["not", "valid"]])
def test_an_argument_under_a_personal_key_stays_out_of_the_audit_details(run, model, monkeypatch, description):
    tool = replace(coded_tools()["create_ticket"], marks=Marks("", {Mark.PERSONAL: ["title"]}))
    monkeypatch.setitem(coded_tools(), "create_ticket", tool)
    script = model.script(call("create_ticket", title="Quillon Marsh", description=description), say("Noted."))
    [proposed] = run(script.marker, approve=False).calls
    details = " ".join(Payload.objects.filter(event__target=f"call:{proposed.pk}").values_list("json", flat=True))
    assert '"title": "[PERSON]"' in details and "Quillon" not in details


@pytest.fixture
def long_conversation(db):
    user = User.objects.get(username="director")
    conversation = Conversation.objects.create(user=user)
    said = {"user": user, "conversation": conversation, "state": "done"}
    first = Task.objects.create(message="My passport is E12345678", personal_values=["Ingrid Salo"], **said)
    made = {"user": user, "run": first.pk, "conversation": conversation.pk, "step": 0, "status": "succeeded"}
    Call.objects.create(position=0, result={"passport": "G87654321"}, personal_values=["Quillon Marsh"], **made)
    Task.objects.bulk_create(Task(message="More", **said) for _ in range(305))
    Call.objects.bulk_create(Call(position=n + 1, result={}, **made) for n in range(RESULTS_READ + 200))
    return conversation


def test_a_long_conversation_forgets_no_value(long_conversation):
    masked = masker_for(long_conversation.pk).mask("E12345678, G87654321, Ingrid Salo, Quillon Marsh")
    assert PLACEHOLDER.sub("_", masked) == "_, _, _, _"


@pytest.mark.parametrize("value", ["E12345678", "Quillon Marsh"])
def test_code_cannot_take_apart_a_value_from_long_ago(run, model, long_conversation, value):
    script = model.script(call("run_python", code=f"' '.join('{value}')"), say("Done."))
    before = type("Before", (), {"task": long_conversation.tasks.first()})
    [computed] = run(script.marker, "director", after=before).calls
    assert "personal values" in computed.error["message"]
    assert " ".join(value) not in script.sent
