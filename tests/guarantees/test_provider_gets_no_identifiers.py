import re
import uuid
from dataclasses import replace

import pytest
from django.core.files.base import ContentFile

from agents.prompt.personal_values import masker_for
from permissions.directory.names import directory
from permissions.models import User
from privacy.finding.names import Names
from privacy.masking import Masker
from tests.support.fake_model import Turn, call, last_result, say
from tests.tools.earlier import keep
from tools.builtin.analysis.paging import Page, read_result
from tools.builtin.analysis.tables import file_result
from tools.gateway.arguments.validation import read_arguments
from tools.imported.definitions import one_line
from tools.models import Connection
from tools.plugin import Result
from tools.results.store import new_file
from tools.testing import Bench

PRIVATE = ["li.wei@partner.example", "13812345678", "Helena Voss", "林晓棠", "10.20.30.40", "4111 1111 1111 1111"]
PRIVATE += ["07700 900123", "Xiaotang Lin"]


def placeholders(request):
    return " ".join(re.findall(r"\[[A-Z]+_[0-9a-f]{16}\]", request["messages"][-1]["content"]))


def test_identifiers_leave_as_placeholders_and_come_back_in_text_and_arguments(live, model):
    script = model.script(
        lambda request: call("create_ticket", placeholders(request), title="T", description=placeholders(request)),
        say("Done."),
    )
    intern = live.api("intern")
    task = intern.ask(f"{script.marker} 请联系{'，'.join(PRIVATE)}。My password: hunter2024!")
    assert task["answer"] == task["calls"][0]["arguments"]["description"] == " ".join(PRIVATE)
    intern.approve(task)
    assert len(script.requests) == 2
    assert not [value for value in [*PRIVATE, "hunter2024"] if value in script.sent]


def test_a_field_declared_personal_stays_masked_in_later_turns(live, model):
    def name_the_first(request):
        return Turn(say=re.search(r"\[PERSON_\w+\]", request["messages"][-1]["content"])[0])

    first, later = model.script(call("search_orders"), name_the_first), model.script(say("Yes."))
    task = live.api("east").ask(first.marker)
    live.api("east").ask(later.marker, conversation=task["conversation"])
    contact = task["calls"][0]["result"]["data"]["orders"][0]["contact"]
    assert task["answer"] == contact
    assert first.marker in later.sent
    assert contact not in first.sent + later.sent


def test_a_value_stays_masked_when_the_model_hands_it_back_in_another_setting(live, model):
    def glued(request):
        return Turn(say=" ".join(f"id-{one}" for one in placeholders(request).split()))

    first, later = model.script(glued), model.script(say("Yes."))
    task = live.api("intern").ask(f"{first.marker} Mr Okoro has 护照 E12345678 and 13812345678")
    live.api("intern").ask(later.marker, conversation=task["conversation"])
    assert task["answer"] == "id-Okoro id-E12345678 id-13812345678"
    assert not [value for value in ("Okoro", "E12345678", "13812345678") if value in first.sent + later.sent]


@pytest.mark.parametrize("text", ["The password is [SECRET]", "Call [PHONE_0123abcd]"])
def test_what_cannot_be_restored_is_never_written(live, propose, text):
    task = propose(live.api("intern"), "create_ticket", title="T", description=text)
    assert task["confirmations"] == []
    assert "stands for no value" in task["calls"][0]["result"]["error"]["message"]


def test_code_cannot_disguise_a_personal_value(live, model):
    def disguise(request):
        result = last_result(request)
        contact = result["data"]["orders"][0]["contact"]
        programs = [
            f"[rows[0]['contact'] == '{contact}', rows[0]['contact']]",
            "' '.join(rows[0]['contact'])",
            f"'{contact}'[::-1]",
        ]
        return Turn(calls=[("run_python", {"code": code, "results": [result["reference"]]}) for code in programs])

    script = model.script(call("search_orders"), disguise, say("Done."))
    found, computed, *refused = (one["result"] for one in live.api("east").ask(script.marker)["calls"])
    contact = found["data"]["orders"][0]["contact"]
    assert computed["data"]["value"] == [True, contact]
    assert [one["status"] for one in refused] == ["error", "error"]
    assert not [form for form in (contact, " ".join(contact), contact[::-1]) if form in script.sent]


def test_a_tools_declaration_is_masked_and_stays_a_schema(db):
    choice = {"type": "string", "enum": ["ops@x.example"], "description": "Helena Voss runs db1.corp.internal"}
    declared = {"name": "t", "parameters": {"properties": {"title": choice, "password": {"type": "string"}}}}
    masker = masker_for(uuid.uuid4())
    [masked] = masker.mask_declarations([declared])
    assert not re.search("ops@|Helena|db1", str(masked))
    assert masker.restore(masked) == declared


@pytest.mark.parametrize("written", ["Ask MARSH, Quillon first.", "Q"])
def test_a_declaration_that_others_got_unmasked_is_masked_where_it_holds_a_personal_value(db, written):
    declared = [{"name": "t", "description": written}]
    assert Masker("", directory().finders).mask_declarations(declared) == declared
    [masked] = Masker("", directory().finders_with(frozenset(["Quillon Marsh", "Q"]))).mask_declarations(declared)
    assert "[PERSON_" in masked["description"]


def test_a_connections_description_is_masked_on_its_way_to_the_model(live, model):
    script, groups = model.script(say("Done.")), Connection.objects.filter(name="All staff")
    before = groups.get().description
    groups.update(description="Run by Helena Voss")
    try:
        live.api("director").ask(f"{script.marker} post a message to the All staff group chat")
    finally:
        groups.update(description=before)
    assert "Run by [PERSON_" in script.sent


def test_a_username_is_masked_unless_it_is_also_a_word(db):
    masker_for(uuid.uuid4())
    User.objects.bulk_create(
        [User(username="dokoro"), User(username="mark", name="Mark Price"), User(username="10086")]
    )
    masked = masker_for(uuid.uuid4()).mask("dokoro: mark 10086 as east, for finance or an intern")
    assert re.fullmatch(r"\[PERSON_\w+\]: mark 10086 as east, for finance or an intern", masked)


@pytest.mark.parametrize("private", ["+86 138 1234 5678", "Ingrid Salo", "password: canary-1234"])
def test_neither_a_sample_nor_a_page_cuts_a_value_in_half(private):
    bench, masks = Bench(), Masker("scope", [Names(["Ingrid Salo"])])
    result = keep(bench, text=f"{private}; " * 3000, personal=["Ingrid Salo"])
    whole = bench.results[result]
    shown = [bench.run(read_result, result=result, start_character=at)["data"]["text"] for at in (1, 4, 9, 12)]
    for padding in (0, 4, 9):
        echo = Result(Page(text=";" * padding + whole.data["text"], showing=""), personal=whole.personal)
        tool = replace(read_result, function=lambda *_, echo=echo: echo)
        shown.append(bench.run(tool, result=result)["data"]["text"])
    for text in shown:
        assert text and not re.sub(r"(password: )?\[\w+\]|[; ]", "", masks.mask(text))


NUMBER = "13812345678"


def near(limit):
    """Text whose phone number lies across that limit."""
    return f"{'a' * (limit - 8)} {NUMBER} and more"


def holds_a_part_of_the_number(text):
    return NUMBER[:5] in Masker("scope", []).mask(text)


@pytest.mark.parametrize("length", [60, 1000, 2950, 2960, 2970])
@pytest.mark.parametrize("argument", ["sort_by", "text_field"])
def test_an_error_that_lists_names_holds_no_half_of_a_value(length, argument):
    bench = Bench()
    result = keep(bench, [{near(length): 1}])
    message = bench.run(read_result, result=result, **{argument: "none"})["error"]["message"]
    assert "aaaa" in message and len(message) <= 3000 and not holds_a_part_of_the_number(message)


@pytest.mark.parametrize(
    "shorten",
    [
        lambda: read_arguments(near(200)),
        lambda: one_line(near(100), 100),
        lambda: new_file(f"{near(200)}.txt", ContentFile(b"a"), user=User.objects.first()).name,
        lambda: file_result(near(80), "csv", b"", [], Bench().context(read_result)).data.file,
    ],
)
def test_a_shortened_name_or_description_holds_no_half_of_a_value(db, shorten):
    assert "aaaa" in (text := shorten()) and "more" not in text and not holds_a_part_of_the_number(text)
