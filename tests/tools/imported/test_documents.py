import json

import pytest

from tools.imported.definitions import Unsupported
from tools.imported.http.requests import request_for
from tools.imported.openapi.documents import read_document
from tools.imported.openapi.operations import operations_of
from tools.plugin import ToolError

TEXT = {"type": "string"}
TEXTS = {"type": "array", "items": TEXT}
PAIR = {"type": "object", "properties": {"a": TEXT, "b": TEXT}}


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def body(schema, kind="application/json"):
    return {"requestBody": {"content": {kind: {"schema": schema}}}}


def only(operation, path="/x", item=None, schemas=None, address="https://shop.example", **top):
    paths = {path: {"post": operation, **(item or {})}}
    document = {"openapi": "3.0.3", "paths": paths, "components": {"schemas": schemas or {}}} | top
    (found,) = operations_of(read_document(json.dumps(document).encode()), address)
    return found


def test_all_of_is_merged_and_read_only_fields_are_left_out():
    base = {"required": ["id", "name"], "properties": {"id": {"readOnly": True}, "name": TEXT}}
    size = {"type": "number", "minimum": 0, "exclusiveMinimum": True, "nullable": True}
    more = {"required": ["size"], "properties": {"size": size, "name": {"maxLength": 5}}}
    found = only(body({"allOf": [ref("Base"), more]}), schemas={"Base": base})
    assert found.arguments_schema == {
        "properties": {
            "name": TEXT | {"maxLength": 5},
            "size": {"type": "number", "exclusiveMinimum": 0, "nullable": True},
        },
        "required": ["name"],
    }
    assert json.loads(request_for(found, {"name": "n"}, "").content) == {"name": "n", "size": None}


def test_alternative_objects_become_one_set_of_arguments():
    cat = {"required": ["kind", "lives"], "properties": {"kind": {"const": "cat"}, "lives": {"type": "integer"}}}
    dog = {"required": ["kind"], "properties": {"kind": {"const": "dog"}, "name": {"type": ["string", "null"]}}}
    assert only(body({"oneOf": [cat, dog]})).arguments_schema == {
        "properties": {
            "kind": {"enum": ["cat", "dog"]},
            "lives": {"type": "integer"},
            "name": TEXT | {"nullable": True},
        },
        "required": ["kind"],
    }


def test_a_cyclic_reference_is_cut():
    found = only(body(ref("Node")), schemas={"Node": {"properties": {"next": ref("Node")}}})
    assert found.arguments_schema["properties"] == {"next": {"type": "object"}}


def test_references_that_multiply_are_cut_short_or_refused():
    wide = {f"S{n}": {"properties": {f"p{m}": ref(f"S{n + 1}") for m in range(10)}} for n in range(30)}
    found = only(body(ref("S0")), schemas=wide | {"S30": TEXT})
    assert (len(found.parameters), len(json.dumps(found.arguments_schema)) < 30_000) == (10, True)
    flat = {f"S{n}": {"allOf": [ref(f"S{n + 1}")] * 10} for n in range(30)}
    assert "30,000 characters" in only(body(ref("S0")), schemas=flat | {"S30": TEXT}).refusal


def test_a_document_has_one_budget_for_all_its_operations(monkeypatch):
    monkeypatch.setattr("tools.imported.schemas.simplifier.MAX_DOCUMENT_CHARACTERS", 1000)
    document = {"openapi": "3.1.0", "paths": {f"/{n}": {"post": body(PAIR)} for n in range(20)}}
    first, *_, last = operations_of(document, "https://shop.example")
    assert (first.refusal, "unfolds into too much" in last.refusal) == ("", True)


def test_a_title_is_the_first_sentence_of_the_summary():
    found = only({"summary": "Add a part. Its id is made for it."})
    assert (found.title, found.description) == ("Add a part", "Add a part. Its id is made for it.")


def test_one_name_in_path_query_and_body_makes_three_arguments():
    shared = [{"in": "path", "name": "id", "schema": TEXT}, {"in": "query", "name": "id", "schema": TEXT}]
    own = {"parameters": [{"in": "query", "name": "id", "schema": {"type": "integer"}}]}
    found = only(own | body({"properties": {"id": TEXT}}), "/x/{id}", {"parameters": shared})
    assert found.arguments_schema["properties"] == {"id": TEXT, "query_id": {"type": "integer"}, "body_id": TEXT}
    request = request_for(found, {"id": "a", "query_id": 2, "body_id": "c"}, "")
    assert (request.path, request.query, request.content) == ("/x/a", "id=2", b'{"id": "c"}')


@pytest.mark.parametrize(
    ("place", "style", "value", "sent"),
    [
        ("query", {}, ["a", "b"], "/x?v=a&v=b"),
        ("query", {"explode": False}, ["a", "b"], "/x?v=a%2Cb"),
        ("query", {"style": "pipeDelimited"}, ["a", "b"], "/x?v=a%7Cb"),
        ("query", {"style": "spaceDelimited"}, ["a", "b"], "/x?v=a%20b"),
        ("query", {}, {"a": "1", "b": "2"}, "/x?a=1&b=2"),
        ("query", {"style": "deepObject"}, {"a": "1"}, "/x?v%5Ba%5D=1"),
        ("query", {"content": {"application/json": {"schema": PAIR}}}, {"a": "1"}, "/x?v=%7B%22a%22%3A%221%22%7D"),
        ("path", {}, ["a", "b"], "/x/a,b?"),
        ("path", {"explode": True}, {"a": "1", "b": "2"}, "/x/a=1,b=2?"),
        ("path", {"style": "label", "explode": True}, ["a", "b"], "/x/.a.b?"),
        ("path", {"style": "matrix", "explode": True}, ["a", "b"], "/x/;v=a;v=b?"),
    ],
)
def test_parameter_styles(place, style, value, sent):
    given = {"in": place, "name": "v", "schema": TEXTS if isinstance(value, list) else PAIR} | style
    request = request_for(only({"parameters": [given]}, "/x/{v}" if place == "path" else "/x"), {"v": value}, "")
    assert f"{request.path}?{request.query}" == sent


def test_swagger_in_yaml_keeps_no_and_dates_as_text():
    document = b"""
swagger: "2.0"
host: elsewhere.example
basePath: /v1
securityDefinitions: {key: {type: apiKey, in: query, name: sig}}
paths:
  /orders:
    post:
      responses: {200: {description: Done}}
      parameters:
        - {in: query, name: sig, type: string}
        - {in: query, name: tags, type: array, items: {type: string}}
        - {in: formData, name: land, type: string, required: true, enum: [no, 2031-02-03]}
"""
    (found,) = operations_of(read_document(document), "https://shop.example/")
    assert found.arguments_schema["properties"] == {"tags": TEXTS, "land": TEXT | {"enum": ["no", "2031-02-03"]}}
    request = request_for(found, {"tags": ["a", "b"], "land": "no"}, "")
    assert (request.path, request.query, request.content) == ("/v1/orders", "tags=a%2Cb", b"land=no")


def test_only_the_path_of_a_server_is_used_and_only_if_the_address_has_none():
    servers = [{"url": "https://elsewhere.example/{v}/", "variables": {"v": {"default": "v2"}}}]
    assert only({}, servers=servers).path == "/v2/x"
    assert only({}, servers=servers, address="https://shop.example/api/v2").path == "/x"


def test_no_argument_can_set_credentials():
    headers = [{"in": "header", "name": name} for name in ("Authorization", "X-API-Key", "Host", "Cookie", "X-Shop")]
    spread = {"in": "query", "name": "more", "schema": {"properties": {"access_token": TEXT, "a": TEXT}}}
    found = only({"parameters": [*headers, spread]})
    assert found.arguments_schema["properties"] == {
        "X_Shop": TEXT,
        "more": {"type": "object", "properties": {"a": TEXT}, "additionalProperties": False},
    }
    with pytest.raises(ToolError, match="signs in with it"):
        request_for(found, {"X_Shop": "mine"}, "x-shop")


@pytest.mark.parametrize(
    ("operation", "path", "reason"),
    [
        (body({"$ref": "https://elsewhere.example/a.json"}), "/x", "never fetched"),
        (body(ref("Missing")), "/x", "not in the document"),
        (body(TEXT, "application/xml"), "/x", "Only JSON and forms"),
        ({"parameters": [{"in": "cookie", "name": "cart", "required": True}]}, "/x", "cookie cart"),
        ({"parameters": [{"in": "query", "name": "q", "required": True, "schema": {"type": "object"}}]}, "/x", "any"),
        ({"parameters": [7]}, "/x", "does not follow"),
        ({}, "/x/../admin", "not a plain one"),
        ({}, "//elsewhere.example/x", "not a plain one"),
    ],
)
def test_an_operation_that_cannot_be_supported_says_why(operation, path, reason):
    assert reason in only(operation, path).refusal


ANCHORS = "a0: &a0 {k: v}\n" + "".join(f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}, *a{n}]}}\n" for n in range(40))
MANY = json.dumps({"openapi": "3.1.0", "paths": {f"/{n}": {"get": {}} for n in range(3001)}})


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (" " * (20 * 2**20 + 1), "larger than 20 MB"),
        (ANCHORS, "unfold into too much"),
        ("[" * 200 + "]" * 200, "nested too deeply"),
        ("- " * 100_000, "nested too deeply"),
        ('{"a":' * 100_000, "neither JSON nor YAML"),
        ("<html>Sign in</html>", "not an OpenAPI"),
        ('{"openapi": "3.1.0", "paths": {"/x": 7}}', "does not follow"),
        (MANY, "more than 3,000 operations"),
    ],
    ids=lambda text: text[:12],
)
def test_an_unusable_document_is_refused_in_words(content, reason):
    with pytest.raises(Unsupported, match=reason):
        operations_of(read_document(content.encode()), "https://shop.example")
