"""JSON, XML and transcripts."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.parsers import parse
from knowledge.parsers.texts import structured
from tests.knowledge.parsers.samples import read_or_refused, refusal, texts

TABLE = "| sku | price |\n| --- | --- |\n| 转子 | 12.50 |\n| Gasket | 3 |"
JSON = r'{"currency": "EUR", "parts": [{"sku": "\u8f6c\u5b50", "price": 12.50}, {"sku": "Gasket", "price": 3}]}'
XML = """<?xml version="1.0" encoding="GBK"?><list xmlns="urn:x" currency="EUR"><!-- Draft -->
<part sku="转子"><price>12.50</price></part><part sku="Gasket"><price>3</price></part></list>"""
VTT = """WEBVTT

NOTE Not shown

a1
00:00:03.100 --> 00:00:05.000 align:start
<v Ana Li>We ship <b>on</b></v>

00:00:05.000 --> 00:00:07.000
<v Ana Li>Friday &amp; Monday.</v>

01:02:09.000 --> 01:02:11.000
<v Bo>Agreed.</v>"""


def test_json_gives_its_records_with_their_field_names():
    assert texts(JSON, "a.json") == ["currency: EUR", "parts", TABLE]


def test_json_lines_are_records_too():
    assert texts('{"sku": "转子", "price": 12.50}\n{"sku": "Gasket", "price": 3}\n', "a.json") == [TABLE]


def test_a_nested_record_stands_under_its_name():
    source = '[{"name": "Ana", "leave": {"days": 3, "paid": false}}]'
    assert texts(source, "a.json") == ["Ana", "name: Ana", "Ana / leave", "days: 3\npaid: false"]


def test_xml_gives_its_records_with_their_field_names():
    assert texts(XML.encode("gbk"), "a.xml") == ["list", "currency: EUR", "list / part", TABLE]


def test_xml_keeps_a_values_unit_and_the_order_of_prose():
    assert texts("<a><fee unit='EUR'>5</fee><p>Pay <b>now</b> please</p></a>", "a.xml")[1] == (
        "fee: 5 (unit: EUR)\np: Pay now please"
    )


def test_xml_opens_no_other_file(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("Secret")
    source = f'<!DOCTYPE a [<!ENTITY x SYSTEM "{secret.as_uri()}">]><a>&x;</a>'
    assert "not valid XML" in refusal(source.encode(), "a.xml")


@pytest.mark.parametrize(
    ("source", "name", "cause"),
    [
        ('{\n"a": [1, 2', "a.json", "line 2"),
        ("<a>\n<b></a>", "a.xml", "line 2"),
        ("[" * 500 + "]" * 500, "a.json", "nested too deeply"),
        ("<a>" * 500 + "</a>" * 500, "a.xml", "nested too deeply"),
        (json.dumps("x" * 2000), "a.json", "too large"),
    ],
    ids=range(5),
)
def test_a_refusal_names_its_cause(source, name, cause, monkeypatch):
    monkeypatch.setattr(structured, "MAX_STRUCTURED_BYTES", 1500 if cause == "too large" else 10_000)
    assert cause in refusal(source.encode(), name)


def test_a_transcript_gives_each_turn_with_its_speaker():
    assert texts(VTT, "a.vtt") == ["[00:00:03] Ana Li: We ship on Friday & Monday.", "[01:02:09] Bo: Agreed."]
    assert texts("1\n00:00:01,000 --> 00:00:02,000\n你好\n\n2\n00:00:02,000 --> 00:00:03,000\n再见", "a.srt") == [
        "[00:00:01] 你好再见"
    ]


WORDS = st.text("abc甲乙", min_size=1, max_size=4)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.recursive(WORDS, lambda inner: st.lists(inner, min_size=1) | st.dictionaries(WORDS, inner, min_size=1)))
def test_no_name_or_value_of_any_json_is_lost(value):
    source = json.dumps(value, ensure_ascii=False)
    text = parse(source.encode("utf-8-sig"), "a.json").markdown()
    assert [word for word in source.split('"')[1::2] if word not in text] == []


@pytest.mark.parametrize(("source", "name"), [(JSON, "a.json"), (XML, "a.xml"), (VTT, "a.vtt")], ids=range(3))
@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(0, 10**6), st.binary(min_size=1, max_size=6))
def test_a_damaged_file_is_read_or_refused(source, name, place, noise):
    read_or_refused(source.encode(), name, place, noise)
