"""Reads the parameters and body of an OpenAPI operation."""

import re

from tools.imported.definitions import (
    FORM,
    JSON,
    PLACEHOLDER,
    Definition,
    Parameter,
    Place,
    Schema,
    Unsupported,
    is_reserved,
    one_line,
)
from tools.imported.schemas.simplifier import Simplifier, fields_in, parameter

_STYLES = {"csv": "form", "multi": "form", "ssv": "spaceDelimited", "tsv": "tabDelimited", "pipes": "pipeDelimited"}


class ParameterReader:
    def __init__(self, schemas: Simplifier) -> None:
        document = schemas.document
        self.document, self.schemas = document, schemas
        schemes = document.get("securityDefinitions") or document.get("components", {}).get("securitySchemes", {})
        self.credentials = {(one.get("in"), one.get("name", "").lower()) for one in schemes.values()}

    def read(self, found: Definition, item: Schema, operation: Schema) -> list[Parameter]:
        """Also sets the media type of `found`."""
        listed = [*item.get("parameters", ()), *operation.get("parameters", ())]
        self.schemas.spend(len(listed))
        given = {(one["in"], one["name"]): one for one in map(self.schemas.followed, listed)}
        self.schemas.spend(sum(len(name) for _, name in given))
        # The path says which of its parameters there are, since documents often list too few or too many.
        in_path = dict.fromkeys(PLACEHOLDER.findall(found.path))
        plain = [{"in": "path", "name": name} | given.get(("path", name), {}) | {"required": True} for name in in_path]
        plain += [one for one in given.values() if one["in"] in ("query", "header", "cookie")]
        body = self._swagger_body(operation, list(given.values())) or operation.get("requestBody", {})
        found.media_type, fields = self._body(self.schemas.followed(body))
        return [*filter(None, map(self._parameter, plain)), *fields]

    def _is_reserved(self, name: str, place: str) -> bool:
        return (place, name.lower()) in self.credentials or is_reserved(name, place)

    def _parameter(self, given: Schema) -> Parameter | None:
        name, place, required = given["name"], given["in"], bool(given.get("required"))
        if place == "cookie" and required and (place, name.lower()) not in self.credentials:
            raise Unsupported("It needs the cookie {name}.", name=one_line(name, 60))
        if place == "query" and required and self._is_reserved(name, place):
            raise Unsupported("It takes a credential in the query ({name}).", name=one_line(name, 60))
        if place == "cookie" or (place != "path" and self._is_reserved(name, place)):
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
                key: part for key, part in one.shape.get("properties", {}).items() if not self._is_reserved(key, place)
            }
            if not keys and required:
                raise Unsupported("Its parameter {name} could put any name into the query.", name=one_line(name, 60))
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
            raise Unsupported(
                "Its body is {kind}. Only JSON and forms can be sent.", kind=one_line(next(iter(content)), 60)
            )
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
