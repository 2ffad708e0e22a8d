"""Rewrites arguments to the spelling that their schema wants. It never changes or guesses a meaning."""

import json
import re
import unicodedata
from contextlib import suppress
from difflib import get_close_matches
from typing import Any
from zoneinfo import ZoneInfo

from common.translation.messages import Message, labelled
from tools.gateway.arguments import dates
from tools.gateway.arguments.clearing import clearing_value
from tools.plugin.inputs import ALIASES, KIND, zone_names

Schema = dict[str, Any]
CHOICES_LISTED = 50
_NOTHING = {"null", "none", "nil", "n/a", "undefined"}
_TRUTH = dict.fromkeys(["true", "yes", "是"], True) | dict.fromkeys(["false", "no", "否"], False)
_NUMBER = re.compile(r"[+-]?(?:\d{1,18}|[1-9]\d{0,2}(?:,\d{3}){1,5})(?:\.\d{1,18})?")


class Normaliser:
    def __init__(self, zone: ZoneInfo) -> None:
        self.zone = zone
        self.problems: list[str] = []

    def arguments(self, given: dict[str, Any], schema: Schema) -> dict[str, Any]:
        for name, part in schema["properties"].items():
            if part.get(KIND) == "time-zone" and str(given.get(name)).strip() in zone_names():
                self.zone = ZoneInfo(given[name].strip())
        return self._object(given, schema, "")

    def _object(self, given: dict[str, Any], schema: Schema, path: str) -> dict[str, Any]:
        parts, tidy = schema.get("properties", {}), {}
        for name, value in given.items():
            part = parts.get(name)
            if not isinstance(part, dict):
                if value not in (None, "") or schema.get("additionalProperties") is not False:
                    tidy[name] = value
            elif clearing := clearing_value(value, part):
                [tidy[name]] = clearing
            elif not _is_left_out(value, part, required=name in schema.get("required", ())):
                tidy[name] = self._value(value, part, f"{path}{name}")
        return tidy

    def _value(self, value: Any, schema: Schema, path: str) -> Any:
        kind = schema.get("type")
        if kind in ("array", "object") and isinstance(value, str) and value.lstrip()[:1] in ("[", "{"):
            with suppress(ValueError, RecursionError):
                value = json.loads(value)
        if kind == "array":
            items = value if isinstance(value, list) else [value]
            inner = schema["items"] if isinstance(schema.get("items"), dict) else {}
            return [self._value(item, inner, f"{path}.{place}") for place, item in enumerate(items)]
        if isinstance(value, dict):
            return self._object(value, schema, f"{path}.")
        if "enum" in schema:
            return self._choice(value, schema, path)
        if kind == "string" and type(value) is int:
            value = str(value)
        try:
            return self._text(value, schema) if isinstance(value, str) else value
        except dates.Unclear as unclear:
            self.problems.append(labelled(path, str(unclear)))
            return value

    def _text(self, text: str, schema: Schema) -> Any:
        kind, plain = schema.get("type"), unicodedata.normalize("NFKC", text).strip()
        if schema.get("format") == "date":
            return dates.read_date(plain, self.zone).isoformat()
        if schema.get("format") == "date-time":
            return dates.read_moment(plain, self.zone).isoformat()
        if kind == "boolean":
            return _TRUTH.get(plain.casefold(), text)
        if kind in ("integer", "number") and _NUMBER.fullmatch(plain):
            return (float if "." in plain else int)(plain.replace(",", ""))
        if "pattern" in schema:
            with suppress(re.error):  # An imported pattern may be in another dialect.
                return next((one for one in (text, plain, plain.upper()) if re.search(schema["pattern"], one)), text)
        return text

    def _choice(self, value: Any, schema: Schema, path: str) -> Any:
        choices = schema["enum"]
        if value in choices:
            return value
        aliases = schema.get(ALIASES, {})
        names = [(name, choice) for choice in choices for name in (choice, *aliases.get(str(choice), ()))]
        meant = [choice for name, choice in names if comparable(name) == comparable(value)]
        if meant and all(choice == meant[0] for choice in meant):
            return meant[0]
        # Even on a read a near miss is only suggested: "unshipped" is one for "shipped".
        close = get_close_matches(str(value)[:100], list(map(str, choices)), n=1, cutoff=0.75)
        listed = ", ".join(map(str, choices[:CHOICES_LISTED]))
        if len(choices) > CHOICES_LISTED:
            listed = Message("{names}, and more", names=listed)
        problem = Message("the choices are {names}", names=listed)
        if close:
            problem = Message("{problem} (did you mean {choice}?)", problem=problem, choice=close[0])
        self.problems.append(labelled(path, problem))
        return value


def comparable(name: Any) -> str:
    return re.sub(r"(?<=\w)[\s_-]+(?=\w)", " ", unicodedata.normalize("NFKC", str(name)).strip().casefold())


def _is_left_out(value: Any, schema: Schema, *, required: bool) -> bool:
    if not isinstance(value, str):
        return value is None
    word = value.strip().casefold()
    if word in map(comparable, schema.get("enum", ())) or (required and schema.get("minLength") == 0):
        return False
    is_free_text = schema.get("type", "string") == "string" and not schema.keys() & {"enum", "format", "pattern"}
    return not word or (word in _NOTHING and not is_free_text)
