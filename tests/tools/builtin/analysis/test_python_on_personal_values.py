import json

import pytest

from permissions.rights import Rights
from privacy.finding.names import Names
from privacy.masking import Masker
from privacy.placeholders import PLACEHOLDER
from tests.tools.earlier import keep, refusal
from tools.builtin.analysis.actions import run_python
from tools.gateway.filtering import RightsFilter
from tools.plugin import Mark, Marks
from tools.testing import Bench

STAFF = [
    {"name": name, "mail": f"{mail}@x.example", "born": born, "pay": pay, "age": age, "orders": orders}
    for name, mail, born, pay, age, orders in [
        ("Omar Feld", "of", "1990-03-14", 900, 36, 8500),
        ("Ann O'Neil", "zz", "1984-11-02", 12000.5, 42, 42),
        ("顾清和", "gu", "2001-01-30", 8500, 9, 7),
        ("Ines Marlow", "im", "1979-06-21", 10000, 47, 1),
        ("Bo Salo", "bs", "1999-12-01", 7000, 27, 2),
    ]
]


def compute(code):
    """What the person gets, and what the model gets."""
    bench, kept = Bench(), RightsFilter(Rights())
    kept.apply(STAFF, Marks("", {Mark.PERSONAL: ["name", "born", "pay", "age"]}))
    answer = bench.run(run_python, code=code, results=[keep(bench, STAFF, personal=kept.personal_values)])
    personal = bench.results[answer["reference"]].personal if "reference" in answer else ()
    return answer, PLACEHOLDER.sub("_", json.dumps(Masker("scope", [Names(personal)]).mask(answer["data"])))


@pytest.mark.parametrize("column", ["name", "mail", "born", "pay", "age"])
def test_personal_values_sort_as_they_really_are(column):
    answer, sent = compute(f"sorted(r['{column}'] for r in rows)")
    assert answer["data"]["value"] == sorted(row[column] for row in STAFF)
    assert json.loads(sent)["value"] == ["_"] * 5


@pytest.mark.parametrize(
    ("code", "value", "sent"),
    [
        ("max(rows, key=lambda r: r['pay'])['name']", "Ann O'Neil", "_"),
        ("[r['orders'] for r in rows if r['name'] == \"Ann O'Neil\"]", [42], [42]),
        ("[r['orders'] for r in rows if r['name'] == 'Ann O'Neil']", [42], [42]),
        ("sum(r['orders'] for r in rows)", 8552, 8552),
        ("{'years': rows[1]['age']}", {"years": 42}, {"years": "_"}),
        ("{r['age']: r['orders'] for r in rows[2:3]}", {"9": 7}, {"_": 7}),
        ("f\"{rows[0]['name']} is {rows[0]['age']}\"", "Omar Feld is 36", "_"),
        ("f\"Pay: {rows[0]['pay']}\"", "Pay: 900", "Pay: _"),
        ("str([rows[1]['name'], rows[1]['pay']])", '["Ann O\'Neil", 12000.5]', '["_", _]'),
        ("7000 * 12", 84000, "_"),
        ("import random, time\n[bool(rows), len([random.random(), time.time()])]", [True, 2], [True, 2]),
    ],
)
def test_code_that_passes_personal_values_on_is_right_and_shows_the_model_none(code, value, sent):
    answer, masked = compute(code)
    assert answer["data"]["value"] == value
    assert json.loads(masked)["value"] == sent


def test_chance_and_the_clock_are_not_taken_for_a_personal_value():
    assert compute("import random, datetime\n[random.random(), datetime.datetime.now()]")[0]["status"] == "ok"


@pytest.mark.parametrize(
    "code",
    [
        "[r['name'].split()[0] for r in rows]",
        "[r['mail'].split('@')[1] for r in rows]",
        "[r['name'].upper() for r in rows]",
        "len([r for r in rows if r['mail'].endswith('@x.example')])",
        "len([r for r in rows if r['born'] < '1995-01-01'])",
        "[r['orders'] for r in sorted(rows, key=lambda r: len(r['name']))]",
        "dict(sorted([(r['name'], 1) for r in rows], key=lambda pair: pair[0][::-1]))",
        "sum(r['pay'] for r in rows)",
        "print(rows[0]['born'][:4])",
        "assert not rows[0]['name'].startswith('O'), rows[0]['name'][::-1]",
        "' '.join('Omar Feld')",
    ],
)
def test_code_that_looks_inside_personal_values_is_refused(code):
    answer, _ = compute(code)
    assert refusal(answer).startswith("The code takes personal values apart")


def test_an_error_in_the_code_is_reported_and_quotes_no_part_of_a_value():
    said = refusal(compute("x = 1\nint(rows[0]['name'][::-1])")[0])
    assert said.startswith("Line 2: ValueError") and "dleF" not in said
