"""Lists the operations of an OpenAPI 3.0, OpenAPI 3.1 or Swagger 2.0 document."""

import re
from collections.abc import Iterator
from itertools import islice
from urllib.parse import urlsplit

from common.translation.messages import Message
from tools.imported.definitions import (
    PLACEHOLDER,
    Definition,
    Schema,
    Unsupported,
    is_plain_path,
    one_line,
    with_unique_names,
)
from tools.imported.openapi.parameters import ParameterReader
from tools.imported.schemas.simplifier import Simplifier

MAX_OPERATIONS = 3000
METHODS = ("get", "post", "put", "patch", "delete", "head")
_MALFORMED = (AttributeError, LookupError, TypeError, ValueError)


def operations_of(document: Schema, address: str) -> list[Definition]:
    try:
        reader = _Reader(document, address)
        found = list(islice(reader.entries(), MAX_OPERATIONS + 1))
    except _MALFORMED:
        raise Unsupported("The document does not follow the OpenAPI format.") from None
    if len(found) > MAX_OPERATIONS:
        raise Unsupported("The document has more than {count:,} operations.", count=MAX_OPERATIONS)
    return [reader.definition(*entry) for entry in found]


class _Reader:
    def __init__(self, document: Schema, address: str) -> None:
        self.document, self.schemas = document, Simplifier(document)
        self.prefix = "" if urlsplit(address).path.strip("/") else _base_path(document)
        self.parameters = ParameterReader(self.schemas)

    def entries(self) -> Iterator[tuple[str, str, Schema]]:
        for path, item in self.document["paths"].items():
            if not path.startswith("x-"):
                item = self.schemas.followed(item) if item.get("$ref", "").startswith("#") else item
                methods = [method for method in (*METHODS, "options", "trace") if isinstance(item.get(method), dict)]
                if not methods and "$ref" in item:
                    methods = ["any"]
                yield from ((method, path, item) for method in methods)

    def definition(self, method: str, path: str, item: Schema) -> Definition:
        operation, key = item.get(method, {}), one_line(f"{method.upper()} {path}", 510)
        summary, details = one_line(operation.get("summary"), 200), one_line(operation.get("description"), 400)
        found = Definition(
            key=key,
            name=one_line(operation.get("operationId"), 100) or key,
            title=one_line(summary.partition(". ")[0].rstrip("."), 100),
            description=f"{summary.rstrip('.')}. {details}"
            if summary and details not in summary
            else summary or details,
            remark=Message("Deprecated.") if operation.get("deprecated") else "",
            method=method.upper(),
            path=self.prefix + path,
        )
        try:
            self._refuse_unusable(method, found.path, self.schemas.followed(item))
            found.parameters = with_unique_names(
                self.schemas.fitted(lambda: self.parameters.read(found, item, operation))
            )
        except Unsupported as reason:
            found.refusal = str(reason)
        except _MALFORMED:
            found.refusal = Message("Its description does not follow the OpenAPI format.")
        return found

    def _refuse_unusable(self, method: str, path: str, item: Schema) -> None:
        if method not in METHODS:
            raise Unsupported("The method {name} is not supported.", name=method.upper())
        if not is_plain_path(path):
            raise Unsupported("Its path is not a plain one: it holds a query, a fragment, a space or dots.")
        answers = [one for status, one in item[method].get("responses", {}).items() if status.startswith("2")]
        kinds = [kind for one in answers for kind in one.get("content", ())] or item[method].get("produces", ())
        if method == "get" and kinds and not any(re.search(r"json|xml$|yaml|^text/|\*/\*", kind) for kind in kinds):
            raise Unsupported("It answers with a file ({kind}).", kind=one_line(kinds[0], 60))


def _base_path(document: Schema) -> str:
    """Only the path of the document's first server. The host is always the connection's."""
    server = (document.get("servers") or [{"url": document.get("basePath", "")}])[0]
    url = PLACEHOLDER.sub(
        lambda name: str(server.get("variables", {}).get(name[1], {}).get("default", "")), server["url"]
    )
    path = urlsplit(url).path.removeprefix(".").strip("/")
    return f"/{path}" if path else ""
