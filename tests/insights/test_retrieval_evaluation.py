import json
import math
import re

import pytest

from insights.evaluation.datasets import ndcg
from insights.evaluation.golden import case_of
from insights.models import GoldenQuestion
from knowledge.models import Chunk, Collection


def test_ndcg_matches_a_worked_example():
    expected = (1 / math.log2(3) + 2 / math.log2(4)) / (2 + 1 / math.log2(3))
    assert ndcg(["x", "x", "a", "b", "a"], {"a": 1, "b": 2}) == pytest.approx(expected)
    assert ndcg([*range(10), "a"], {"a": 1}) == 0


def test_each_of_the_demo_s_fifty_questions_has_its_passage(stack, db):
    cases = [case_of(golden) for golden in GoldenQuestion.objects.all()]
    chunks = list(Chunk.objects.filter(document__filename__endswith=".md").select_related("document"))
    assert len(cases) == 50
    assert [case.question for case in cases if "right" not in map(case.key, chunks)] == []


def test_the_golden_questions_are_still_answered(stack):
    report = stack.run("eval", "retrieval").stdout
    assert float(re.search(r"reranked +([\d.]+)", report)[1]) > 0.8, report


def test_a_folder_is_scored_and_leaves_nothing_behind(live, tmp_path):
    texts = {"a": "Owls hunt at night.", "twin": "Owls hunt at night.", "b": "Bread needs yeast."}
    questions = {"right": "When do owls hunt?", "wrong": "What does bread need?", "unjudged": "Why?"}
    for name, rows in (("corpus", texts), ("queries", questions)):
        (tmp_path / f"{name}.jsonl").write_text("\n".join(json.dumps({"_id": key, "text": rows[key]}) for key in rows))
    (tmp_path / "qrels.tsv").write_text("query-id\tcorpus-id\tscore\nright\ttwin\t1\nwrong\ta\t1\n")
    report = live.run("eval", "retrieval", tmp_path).stdout
    assert re.search(r"reranked +0\.815\nRight one first +1 of 2", report), report
    assert not Collection.objects.filter(name__startswith="Evaluation").exists()
    assert "not a data set" in live.run("eval", "retrieval", tmp_path / "absent").stderr


def test_a_golden_question_needs_a_phrase_that_is_in_its_file(stack, db, admin_client):
    form = {
        "question": "Q?",
        "collection": Collection.objects.get(name="Company policies").pk,
        "filename": "annual-leave.md",
    }
    page = "/admin/insights/goldenquestion/add/"
    assert "holds this phrase" in admin_client.post(page, form | {"phrase": "free ponies"}).text
    assert admin_client.post(page, form | {"phrase": "Carried-over  days"}).status_code == 302
    assert GoldenQuestion.objects.last().labelled_by == "admin"
