import json
from datetime import date

import pytest

from audit.models import Event
from knowledge import library
from knowledge.models import GlossaryEntry
from knowledge.search import glossary
from knowledge.search.hybrid import search
from permissions.models import User


@pytest.mark.parametrize(
    ("question", "filename"),
    [
        ("How many vacation days can I carry into next year?", "annual-leave.md"),
        ("加班费怎么算？", "考勤与加班制度.md"),
        ("笔记本电脑多久换一次？", "it-equipment.md"),
        ("How long is marriage leave?", "病假与婚育假规定.md"),
    ],
)
def test_questions_find_their_policy_within_and_across_languages(stack, question, filename):
    assert stack.api("intern").search(question)[0]["filename"] == filename


@pytest.mark.parametrize(
    ("text", "query"),
    [("低头思故乡", "故乡"), ("The approvals are pending", "APPROVAL"), ("Ask the IT desk", "IT"), ("静夜思", "夜")],
)
def test_keywords_hit_inside_chinese_phrases_and_across_word_forms(make_collection, text, query):
    mine = make_collection()
    mine.add(a=text, b="Something else, 别的东西")
    assert len(search(query, acting_user=mine.owner, collection=mine.collection.pk).by_keyword) == 1


@pytest.mark.parametrize("typed", ["PO-20417", "po20417", "ＰＯ－２０４１７", "PO 20417", "查一下PO-20417的状态"])
def test_a_code_is_found_however_it_is_typed(make_collection, typed):
    mine = make_collection()
    mine.add(**{f"d{number}": f"Purchase order PO-{number} is for pipettes." for number in range(20410, 20430)})
    assert "PO-20417" in mine.found(typed)[0]


def test_a_replaced_or_deleted_document_is_gone_at_once(make_collection):
    mine = make_collection()
    mine.add(a="The canteen opens at eight.")
    [document] = mine.add(a="The canteen opens at nine.")
    assert mine.found("canteen eight") == ["The canteen opens at nine."]
    library.delete_documents([document], acting_user=mine.owner)
    assert mine.found("canteen") == []


@pytest.mark.parametrize("typed", ["CAR-T", "car t", "CART", "Car–T", "CAR-T的副作用"])
def test_an_abbreviation_beats_the_words_that_it_is_made_of(make_collection, typed):
    mine = make_collection()
    mine.add(
        a="CAR-T needs a cold chain.", b="Park the car at gate T.", c="T cells need a cold chain.", d="其他药物的副作用"
    )
    assert mine.found(typed)[0] == "CAR-T needs a cold chain."


def test_an_unpublished_document_is_gone_at_once_stays_gone_when_it_changes_and_can_come_back(make_collection):
    mine = make_collection()
    [document] = mine.add(a="The canteen opens at eight.")
    library.set_published([document], False, acting_user=mine.owner)
    assert mine.found("canteen") == []
    [document] = mine.add(a="The canteen opens at nine.")
    assert mine.found("canteen") == []
    library.set_published([document], True, acting_user=mine.owner)
    mine.add()
    assert mine.found("canteen") == ["The canteen opens at nine."]


def test_dates_filter_both_legs(make_collection):
    mine = make_collection()
    for year in (2024, 2025, 2026):
        mine.put(f"{year}.md", f"The canteen menu of {year}.", dated=date(year, 6, 1))
    mine.add()
    assert mine.found("canteen menu", since=date(2025, 6, 1), until=date(2025, 6, 1)) == ["The canteen menu of 2025."]
    assert len(mine.found("canteen menu", since=date(2025, 1, 1))) == 2


@pytest.mark.parametrize("question", ["Who won the 1998 football World Cup?", "恐龙为什么会灭绝？", "zxqv blorp", "?"])
def test_a_question_that_no_document_touches_finds_nothing(stack, question):
    policies = next(
        one for one in stack.api("intern").get("collections/").json()["results"] if "policies" in one["name"]
    )
    assert stack.api("intern").search(question, collection=policies["id"]) == []


def test_the_glossary_finds_a_passage_under_its_other_name(make_collection):
    mine = make_collection()
    mine.add(
        a="The bluebird is stored in cabinet four.", b="The QZX poster hangs by the stairs.", c="Keys are in a drawer."
    )
    assert "bluebird" not in mine.found("Where is the QZX stored?")[0]
    GlossaryEntry.objects.create(names="QZX ＝ bluebird")
    assert "bluebird" in mine.found("Where is the qzx stored?")[0]


@pytest.mark.parametrize(
    ("query", "explained"),
    [
        ("Who signs POs?", "Who signs POs (采购单)?"),
        ("谁签采购单？", "谁签采购单 (PO)?"),
        ("Report the spot", "Report the spot"),
    ],
)
def test_a_glossary_name_matches_whole_words_only(db, query, explained):
    GlossaryEntry.objects.create(names="PO = 采购单")
    assert glossary.expand(query).explained == explained


def test_the_inspector_shows_what_the_chosen_person_finds_and_is_recorded(stack, db, admin_client, client):
    page, question = "/admin/knowledge/searchinspector/", "Who approves a 15% discount?"

    def inspect(username):
        return admin_client.post(page, {"query": question, "user": User.objects.get(username=username).pk}).text

    assert "discount-authority.md" not in inspect("intern")
    shown = inspect("east")
    assert all(part in shown for part in ("discount-authority.md", "Keywords alone", "Vectors alone", "Reranking"))
    event = Event.objects.first()
    assert (event.actor, event.action, json.loads(event.payload.json)["as"]) == ("admin", "search.inspect", "east")
    client.force_login(User.objects.get(username="director"))
    assert client.get(page).status_code == 302
