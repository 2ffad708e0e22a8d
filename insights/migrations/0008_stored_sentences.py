"""The first release stored sentences as plain English. This finds the messages in them, so that they are translated.

Each text stays exactly as it reads. One that fits no message is left alone. The templates come from the catalogue of
the version that runs this, since no other message could be translated.
"""

import json
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import migrations
from django.db.models import Q
from django.utils import translation

from common.translation import sentence_files
from common.translation.messages import Message, clause, join

COLUMNS = {
    "agents.Exchange": ["error"],
    "agents.Schedule": ["pause_reason"],
    "agents.Task": ["notice", "model_failure"],
    "imported.ImportedTool": ["notes"],
    "insights.Outcome": ["remarks"],
    "knowledge.Document": ["error", "warning"],
    "knowledge.Source": ["report"],
    "tools.Call": ["result"],
    "tools.Confirmation": ["preview", "changed", "warnings", "why_asked"],
    "tools.Notice": ["text"],
}
WORDED_READS = ("list_events", "find_free_time", "read_result")
# The keys of a result or a preview that hold WorkMate's words.
KEYS = {"message", "next_actions", "not_done", "notice", "action", "affects", "undo_note", "was", "now"}
KEYS |= {"when", "repeats", "outcome", "warning", "showing", "next_runs"}
# The placeholders that hold more of its words. All others hold data.
WORDING = {"action", "cause", "chain", "day", "days", "error", "first", "hours", "items", "kind", "last", "message"}
WORDING |= {"month", "pages", "problem", "problems", "reason", "rule", "step", "text", "titles", "told", "unit", "way"}
WORDING |= {"addresses", "weekday", "what", "where", "why"}
SHAPES = dict.fromkeys(["month", "weekday", "zone"], r"\S+") | dict.fromkeys(["start", "end"], r"\d\d:\d\d")
SHAPES |= {"action": ".+", "rule": ".+", "year": r"\d{4}", "time": r"[\d-]+ \d\d:\d\d"}
PLACEHOLDER = re.compile(r"\{(\w+)(?::,)?\}")
SENTENCE_GAP, ITEM_GAP = re.compile(r"(?<=[.?]) "), re.compile(" = |; |, ")
SHAPES |= {"hours": r".+\d\d:\d\d", "object": r"\S*\d\S*"}
MAX_CHARACTERS, MAX_GAPS = 1000, 30


def templates() -> list[str]:
    """Those with the most words come first."""
    paths = (Path(folder, "zh_Hans", "LC_MESSAGES", "django.po") for folder in settings.LOCALE_PATHS)
    catalogue = "\n".join(path.read_text(encoding="utf-8") for path in paths if path.exists())
    found = [json.loads(line) for line in re.findall(r'^msgid (".*\{\w+[:,]*\}.*")$', catalogue, re.MULTILINE)]
    found = [template for template in found if PLACEHOLDER.findall(template) != ["first", "second"]]
    return sorted(found, key=lambda template: -len(PLACEHOLDER.sub("", template)))


def has_words(template: str) -> bool:
    return bool(re.search("[a-z]{2}", PLACEHOLDER.sub("", template)))


def pattern_of(template: str) -> re.Pattern[str]:
    parts, seen = PLACEHOLDER.split(template), set()
    pattern = re.escape(parts[0])
    for name, literal in zip(parts[1::2], parts[2::2], strict=True):
        pattern += f"(?P={name})" if name in seen else f"(?P<{name}>{SHAPES.get(name, '.+?')})"
        pattern += re.escape(literal)
        seen.add(name)
    return re.compile(pattern)


class Finder:
    def __init__(self) -> None:
        patterns = [(one, PLACEHOLDER.split(one)[::2], pattern_of(one)) for one in templates()]
        self.worded = [one for one in patterns if has_words(one[0])]
        self.wordless = [one for one in patterns if not has_words(one[0])]
        self.message_in = lru_cache(100_000)(self._message_in)

    def within(self, value: Any, is_wording: bool) -> Any:
        match value:
            case dict():
                return {key: self.within(item, key in KEYS) for key, item in value.items()}
            case list():
                return [self.within(item, is_wording) for item in value]
            case str() if is_wording and not isinstance(value, Message):
                with suppress(RecursionError):
                    found = join("\n", [self.message_in(line) or line for line in value.split("\n")])
                    return found if found == value else value
        return value

    def _message_in(self, text: str) -> Message | None:
        if len(text) > MAX_CHARACTERS:
            return None
        entries = (translation.gettext(text), translation.pgettext("tool", text), sentence_files.look_up(text, str))
        if any(entry not in (text, None) for entry in entries):
            return Message(text)
        return (
            self._in_two(text, SENTENCE_GAP)
            or self._matched(text, self.worded)
            or self._in_two(text, ITEM_GAP)
            or self._matched(text, self.wordless)
        )

    def _in_two(self, text: str, separator: re.Pattern[str]) -> Message | None:
        gaps = list(separator.finditer(text))
        for gap in gaps if len(gaps) < MAX_GAPS else ():
            first = self.value_in(text[: gap.start()])
            second = self.value_in(text[gap.end() :]) if first else None
            if first and second:
                return join(gap[0], [first, second])
        return None

    def _matched(self, text: str, patterns: list[tuple[str, list[str], re.Pattern[str]]]) -> Message | None:
        for template, literals, pattern in patterns:
            match = all(literal in text for literal in literals) and pattern.fullmatch(text)
            if match and (message := self._filled(template, match.groupdict())):
                return message
        return None

    def value_in(self, text: str) -> Message | None:
        """A sentence within another has lost its full stop."""
        if message := self.message_in(text):
            return message
        sentence = None if text.endswith(".") else self.message_in(f"{text}.")
        return clause(sentence) if sentence else None

    def _filled(self, template: str, values: dict[str, str]) -> Message | None:
        names = [name for name in values.keys() & WORDING - {"items"} if not values[name].isdigit()]
        nested = {name: self.value_in(values[name]) for name in names}
        if "items" in values:
            items = re.findall(r"(?:“[^”]*”|[^;])+", values["items"])
            nested["items"] = join("; ", [self.value_in(item.strip()) or item.strip() for item in items])
        # A template with few words of its own would otherwise fit all sorts of text.
        is_vague = len(PLACEHOLDER.sub("", template)) < 12 and not template.endswith(".")
        if is_vague and not all(nested[name] for name in nested.keys() - {"error", "pages"}):
            return None
        return Message(template, **values | {name: one for name, one in nested.items() if one == values[name]})


def holds_values(value: Any) -> bool:
    match value:
        case dict():
            return any(map(holds_values, value.values()))
        case list():
            return any(map(holds_values, value))
    return isinstance(value, Message) and bool(value.values)


@translation.override("zh-hans")
def find_messages(apps: Any, schema_editor: Any) -> None:
    finder = Finder()
    for label, columns in COLUMNS.items():
        rows = apps.get_model(label).objects.all()
        if label == "tools.Notice":
            rows = rows.filter(sender=None)  # The others are a colleague's own words.
        if label == "tools.Call":  # Most calls are reads that worked, and hold only data.
            rows = rows.exclude(Q(effect="read", status="succeeded") & ~Q(tool__in=WORDED_READS))
        for pk, *stored in rows.values_list("pk", *columns).iterator():
            found = {column: finder.within(value, True) for column, value in zip(columns, stored, strict=True)}
            if holds_values(found):
                rows.filter(pk=pk).update(**found)


class Migration(migrations.Migration):
    dependencies = [
        ("agents", "0015_task_messages"),
        ("imported", "0004_messages"),
        ("insights", "0006_messages"),
        ("knowledge", "0006_messages"),
        ("tools", "0010_messages"),
    ]

    operations = [migrations.RunPython(find_messages)]
