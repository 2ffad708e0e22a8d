import pytest

from knowledge import keyword_index, library
from knowledge.models import IndexSize
from knowledge.search import search
from knowledge.terms import terms_of


def found(shelf, query):
    return [hit.chunk.text for hit in search(query, acting_user=shelf.owner, collection=shelf.collection.pk)]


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


@pytest.mark.parametrize(("text", "query"), [("低头思故乡", "故乡"), ("The approvals are pending", "APPROVAL")])
def test_keywords_hit_inside_chinese_phrases_and_across_word_forms(shelf, text, query):
    mine = shelf()
    mine.add(a=text, b="Something else, 别的东西")
    assert len(keyword_index.match(terms_of(query), [IndexSize.objects.get(pk=mine.collection.pk)]).scores) == 1


@pytest.mark.parametrize("typed", ["PO-20417", "po20417", "ＰＯ－２０４１７", "PO 20417", "查一下PO-20417的状态"])
def test_a_code_is_found_however_it_is_typed(shelf, typed):
    mine = shelf()
    mine.add(**{f"d{number}": f"Purchase order PO-{number} is for pipettes." for number in range(20410, 20430)})
    assert "PO-20417" in found(mine, typed)[0]


def test_a_replaced_or_deleted_document_is_gone_at_once(shelf):
    mine = shelf()
    mine.add(a="The canteen opens at eight.")
    [document] = mine.add(a="The canteen opens at nine.")
    assert found(mine, "canteen eight") == ["The canteen opens at nine."]
    library.delete_documents([document], acting_user=mine.owner)
    assert found(mine, "canteen") == []
