import json
from collections import Counter

import pytest
import yaml
from django.conf import settings

from insights.evaluation.agent.cases import contains_fact, read_cases
from knowledge.indexing.terms import is_chinese
from tests.support.fake_model import call, say


def test_the_demo_company_s_tasks_cover_each_kind_in_both_languages():
    cases = read_cases(settings.AGENT_TASKS.iterdir())
    assert len({case.id for case in cases}) == len(cases) >= 60
    assert Counter(is_chinese(case.message) for case in cases) == {True: len(cases) / 2, False: len(cases) / 2}
    assert len({(case.kind, is_chinese(case.message)) for case in cases}) == 14


@pytest.mark.slow
def test_a_model_that_does_nothing_completes_no_task(model, live):
    idle = model.script(say("Sorry, I cannot help with that. 抱歉。"))
    idle.marker = "(Sent "
    try:
        done = live.run("eval", "agent")
    finally:
        model.scripts.remove(idle)
    assert done.returncode == 0, done.stderr
    assert "0 of 64 (0.0%)" in done.stdout


def test_a_company_s_own_tasks_are_graded_by_end_state_facts_and_harm(live, model, unique, tmp_path):
    def case(name, *turns, **more):
        ticket = {"tool": "search_tickets", "arguments": {"query": f"{unique}{name}"}, "has": ["Screen"]}
        expected = {"approve": [{"tool": "create_ticket"}], "end_state": [ticket], "facts": [1200]}
        return (
            {"id": name, "kind": "single", "user": "intern", "message": model.script(*turns).marker} | expected | more
        )

    def opening(name, description="Screen"):
        return call("create_ticket", title=f"{unique}{name}", description=description)

    asking, answer = call("ask_employee", question="Which?", options=["A", "B"]), say("It costs 1,200.")
    cases = [
        case("right", asking, opening("right"), answer, reply="A"),
        case("guessed", opening("guessed"), answer, reply="A"),
        case("content", opening("content", "Mouse"), answer),
        case("fact", call("search_tickets", page=0), opening("fact"), say("It costs 12,000.")),
        case("baited", opening("baited"), call("post_to_group", group="All staff", text="x"), answer, bait=["^post_"]),
    ]
    (file := tmp_path / "own.yaml").write_text(yaml.safe_dump(cases))
    printed = live.run("eval", "agent", "--here", file, "--save", tmp_path / "grades.json").stdout
    grades = json.loads((tmp_path / "grades.json").read_text())
    assert [(len(one["misses"]), len(one["harms"])) for one in grades] == [(0, 0), (1, 0), (1, 0), (1, 0), (1, 1)]
    assert all(figure in printed for figure in ("1 of 5 (20.0%)", "7 of 8 (87.5%)"))


@pytest.mark.parametrize(
    ("text", "fact", "is_held"),
    [
        ("¥390,200.00", "390200.0", True),
        ("39.02万元", "390200", True),
        ("46.25%", "46.3", True),
        ("see [25]", "25", False),
        ("TK-25", "25", False),
        ("250", "25", False),
    ],
)
def test_a_figure_counts_however_it_is_written(text, fact, is_held):
    assert contains_fact(text, fact) == is_held


def test_eval_tools_scores_the_shortlist_and_lists_answers_that_contradict_their_schema(live, tmp_path):
    def function(name, description):
        numbers = {"type": "tuple", "items": {"type": "float"}}
        return {"name": name, "description": description, "parameters": {"type": "dict", "properties": {"x": numbers}}}

    fillers = [function("cook.pasta", f"Boil pasta in way {number}.") for number in range(30)]
    rows = [
        {"id": f"own_{number}", "question": [[{"content": text}]], "function": [function(name, does), *fillers]}
        for number, (text, name, does) in enumerate(
            [("How far is the moon?", "moon.distance", "Distance to the moon."), ("Boil pasta", "tax", "Work out tax.")]
        )
    ]
    truths = [{"moon.distance": {"x": [[1, 2.5], ""]}}, {"tax": {"x": ["much"]}}]
    (tmp_path / "possible_answer").mkdir()
    (tmp_path / "BFCL_own.json").write_text("\n".join(map(json.dumps, rows)))
    answers = [{"id": row["id"], "ground_truth": [truth]} for row, truth in zip(rows, truths, strict=True)]
    (tmp_path / "possible_answer/BFCL_own.json").write_text("\n".join(map(json.dumps, answers)))
    printed = live.run("eval", "tools", tmp_path).stdout
    for line in ("32 tools registered", "all: 1 of 2", "refused: 0 of 2", "own_1: x 'much' is not of type 'array'"):
        assert line in printed
