"""Lists the operations of an OpenAPI 3.0, OpenAPI 3.1 or Swagger 2.0 document."""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from tools.imported.definitions import (
    FORM,
    JSON,
    PLACEHOLDER,
    Definition,
    Parameter,
    Place,
    Schema,
    Unsupported,
    is_plain_path,
    is_reserved,
    named_apart,
    one_line,
)
from tools.imported.plain_schemas import Simplifier, fields_in, parameter

MAX_OPERATIONS = 3000
METHODS = ("get", "post", "put", "patch", "delete", "head")
_MALFORMED = (AttributeError, LookupError, TypeError, ValueError)
_STYLES = {"csv": "form", "multi": "form", "ssv": "spaceDelimited", "tsv": "tabDelimited", "pipes": "pipeDelimited"}


def operations_of(document: Schema, address: str) -> list[Definition]:
    try:
        reader = _Reader(document, address)
        found = list(reader.entries())
    except _MALFORMED:
        raise Unsupported("The document does not follow the OpenAPI format.") from None
    if len(found) > MAX_OPERATIONS:
        raise Unsupported(f"The document has more than {MAX_OPERATIONS:,} operations.")
    return [reader.definition(*entry) for entry in found]


class _Reader:
    def __init__(self, document: Schema, address: str) -> None:
        self.document, self.schemas = document, Simplifier(document)
        self.prefix = "" if urlsplit(address).path.strip("/") else _base_path(document)
        schemes = document.get("securityDefinitions") or document.get("components", {}).get("securitySchemes", {})
        self.credentials = {(one.get("in"), one.get("name", "").lower()) for one in schemes.values()}

    def entries(self) -> Iterator[tuple[str, str, Schema]]:
        for path, item in self.document["paths"].items():
            if not path.startswith("x-"):
                item = self.schemas.followed(item) if item.get("$ref", "").startswith("#") else item
                methods = [method for method in (*METHODS, "options", "trace") if isinstance(item.get(method), dict)]
                yield from ((method, path, item) for method in methods or ["any"] * ("$ref" in item))

    def definition(self, method: str, path: str, item: Schema) -> Definition:
        operation, key = item.get(method, {}), one_line(f"{method.upper()} {path}", 510)
        summary, details = one_line(operation.get("summary"), 200), one_line(operation.get("description"), 400)
        found = Definition(
            key=key,
            name=one_line(operation.get("operationId"), 100) or key,
            title=one_line(summary, 100),
            description=f"{summary.rstrip('.')}. {details}"
            if summary and details not in summary
            else summary or details,
            remark="Deprecated." if operation.get("deprecated") else "",
            method=method.upper(),
            path=self.prefix + path,
        )
        try:
            self._refuse_unusable(method, found.path, self.schemas.followed(item))
            found.parameters = named_apart(self.schemas.fitted(lambda: self._parameters(found, item, operation)))
        except Unsupported as reason:
            found.refusal = str(reason)
        except _MALFORMED:
            found.refusal = "Its description does not follow the OpenAPI format."
        return found

    def _refuse_unusable(self, method: str, path: str, item: Schema) -> None:
        if method not in METHODS:
            raise Unsupported(f"The method {method.upper()} is not supported.")
        if not is_plain_path(path):
            raise Unsupported("Its path is not a plain one: it holds a query, a fragment, a space or dots.")
        answers = [one for status, one in item[method].get("responses", {}).items() if status.startswith("2")]
        kinds = [kind for one in answers for kind in one.get("content", ())] or item[method].get("produces", ())
        if method == "get" and kinds and not any(re.search(r"json|xml$|yaml|^text/|\*/\*", kind) for kind in kinds):
            raise Unsupported(f"It answers with a file ({one_line(kinds[0], 60)}).")

    def _parameters(self, found: Definition, item: Schema, operation: Schema) -> list[Parameter]:
        listed = [*item.get("parameters", ()), *operation.get("parameters", ())]
        self.schemas.spend(len(listed))
        given = {(one["in"], one["name"]): one for one in map(self.schemas.followed, listed)}
        # The path says which of its parameters there are, since documents often list too few or too many.
        in_path = dict.fromkeys(PLACEHOLDER.findall(found.path))
        plain = [{"in": "path", "name": name} | given.get(("path", name), {}) | {"required": True} for name in in_path]
        plain += [one for one in given.values() if one["in"] in ("query", "header", "cookie")]
        body = self._swagger_body(operation, list(given.values())) or operation.get("requestBody", {})
        found.media_type, fields = self._body(self.schemas.followed(body))
        return [*filter(None, map(self._parameter, plain)), *fields]

    def _is_closed(self, name: str, place: str) -> bool:
        return (place, name.lower()) in self.credentials or is_reserved(name, place)

    def _parameter(self, given: Schema) -> Parameter | None:
        name, place, required = given["name"], given["in"], bool(given.get("required"))
        if place == "cookie" and required and (place, name.lower()) not in self.credentials:
            raise Unsupported(f"It needs the cookie {one_line(name, 60)}.")
        if place == "query" and required and self._is_closed(name, place):
            raise Unsupported(f"It takes a credential in the query ({one_line(name, 60)}).")
        if place == "cookie" or (place != "path" and self._is_closed(name, place)):
            return None
        holder = next(iter(given["content"].values())) if "content" in given else given
        schema = self.schemas.plain(holder.get("schema", given), 1)
        if "schema" in holder and (description := one_line(given.get("description"), 300)):
            schema["description"] = description
        style = (
            {"style": "json"} if "content" in given else self._style(given, "form" if place == "query" else "simple")
        )
        one = parameter(name, Place(place), schema or {"type": "string"}, required=required, **style)
        if place == "query" and one.style == "form" and one.explode and one.shape.get("type") == "object":
            # Each of its keys becomes a name in the query, so only the listed ones may be given.
            keys = {
                key: part for key, part in one.shape.get("properties", {}).items() if not self._is_closed(key, place)
            }
            if not keys and required:
                raise Unsupported(f"Its parameter {one_line(name, 60)} could put any name into the query.")
            one.shape |= {"properties": keys, "additionalProperties": False}
            return one if keys else None
        return one

    def _style(self, given: Schema, default: str) -> Schema:
        if "swagger" in self.document:
            listing = given.get("collectionFormat", "csv")
            return {"style": _STYLES[listing], "explode": listing == "multi"}
        style = given.get("style", default)
        return {"style": style, "explode": bool(given.get("explode", style == "form"))}

    def _swagger_body(self, operation: Schema, given: list[Schema]) -> Schema:
        """Swagger's body and form parameters, as the request body of OpenAPI 3."""
        kinds = operation.get("consumes") or self.document.get("consumes") or [JSON]
        if whole := next((one for one in given if one["in"] == "body"), None):
            return whole | {"content": {kind: {"schema": whole.get("schema")} for kind in kinds}}
        if not (fields := {one["name"]: one for one in given if one["in"] == "formData"}):
            return {}
        has_file = any(one.get("type") == "file" for one in fields.values())
        kind = "multipart/form-data" if has_file or (FORM not in kinds and "multipart/form-data" in kinds) else FORM
        schema = {"properties": fields, "required": [name for name, one in fields.items() if one.get("required")]}
        return {"content": {kind: {"schema": schema, "encoding": fields}}}

    def _body(self, body: Schema) -> tuple[str, list[Parameter]]:
        content = {kind.partition(";")[0].strip().lower(): one for kind, one in body.get("content", {}).items()}
        if not content:
            return "", []
        as_json = [kind for kind in content if re.fullmatch(r"application/([a-z0-9.-]+\+)?json|\*/\*", kind)]
        if not (kind := JSON if JSON in content else next(iter(as_json), FORM if FORM in content else "")):
            raise Unsupported(f"Its body is {one_line(next(iter(content)), 60)}. Only JSON and forms can be sent.")
        schema = self.schemas.plain(content[kind].get("schema"))
        fields = [one for one in fields_in(schema) if not is_reserved(one.sent_as, Place.FIELD)]
        if kind == FORM:
            if not fields:
                raise Unsupported("Its form lists no fields.")
            styles = content[kind].get("encoding", {})
            return FORM, [one.model_copy(update=self._form_style(one, styles)) for one in fields]
        whole = [] if fields else [parameter("body", Place.BODY, schema, required=bool(body.get("required")))]
        return kind.replace("*/*", JSON), fields or whole

    def _form_style(self, field: Parameter, styles: Schema) -> Schema:
        if field.sent_as not in styles and field.shape.get("type") == "object":
            return {"style": "json"}
        return self._style(styles.get(field.sent_as, {}), "form")


def _base_path(document: Schema) -> str:
    """Only the path of the document's first server. The host is always the connection's."""
    server = (document.get("servers") or [{"url": document.get("basePath", "")}])[0]
    url = PLACEHOLDER.sub(
        lambda name: str(server.get("variables", {}).get(name[1], {}).get("default", "")), server["url"]
    )
    path = urlsplit(url).path.removeprefix(".").strip("/")
    return f"/{path}" if path else ""
