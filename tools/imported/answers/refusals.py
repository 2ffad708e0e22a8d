"""Says why a call was refused, although a refusal can quote a record that the person may not see.

Only two kinds of word get through to a model: the names of the tool's own arguments, and a fixed vocabulary for what
is wrong. Values and numbers never do. The person gets the system's own words if none of its records is kept from them.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from common.translation.messages import Message
from permissions.models import FieldPolicy
from tools.imported.answers.parsing import parsed
from tools.imported.definitions import Definition, Schema
from tools.plugin import Mark, Marks, Rights

MAX_READ_CHARACTERS = 20_000
MAX_REASON_CHARACTERS = 300
WITHHELD = Message(
    "Its words are withheld, because they could quote records that you may not see. An administrator can help."
)
_MESSAGE_KEYS = re.compile(
    r"(error_?)?(messages?|msg|description|code)|err(ors?|msg)|details?|reason|title|loc|path|pointer|field|param"
    r"|violations|invalid.params|non_field_errors",
    re.IGNORECASE,
)
_ENGLISH = """a after allowed already an and archived argument array at be before between blank boolean both by can
    cannot character characters choice closed conflict could date denied disabled does duplicate either email empty
    equal exceed exceeded exceeds exist exists expected expired failed few fewer field for format found future greater
    has have in input insufficient integer invalid is item items large least length less limit list locked long longer
    malformed many match maximum may minimum missing more most must negative no not null number object of one only or
    out parameter parse past pattern permission positive present range required short shorter should small string
    supported taken than the time to too type unexpected unique unknown unsupported url valid validation value
    with without wrong zero"""
_CHINESE = """不能为空 不存在 已存在 不正确 不合法 不支持 不允许 必填 必须
    不能 缺少 无效 格式 参数 超过 过长 重复 大于 小于 权限"""
_VOCABULARY = frozenset(f"{_ENGLISH} {_CHINESE}".split())
_FILLERS = "… a an and at be by can could does for has have in is may of one or than the to with"
_WORD = re.compile("|".join([*_CHINESE.split(), "[A-Za-z0-9_]+", r"\w"]))


def with_reason(message: str, answer: str, definition: Definition) -> str:
    """Adds the gist of the answer to an error's message, if it has one."""
    names = _names_in(definition)
    said = " ".join(_messages(parsed(answer[:MAX_READ_CHARACTERS]), names))
    words = [names.get(word) or (word if word in _VOCABULARY else "…") for word in _WORD.findall(said.lower())]
    gist = " ".join(word for word, _ in groupby(words)).strip("… ")[:MAX_REASON_CHARACTERS]
    if set(words) <= set(_FILLERS.split()):
        return message
    return Message("{message} Its reason, with values left out: “{gist}”.", message=message, gist=gist)


def raw_reason_in(answer: str, definition: Definition) -> str:
    """What the system said, unfiltered. A page of HTML is a proxy's or a framework's, and gives no reason."""
    answer = answer[:MAX_READ_CHARACTERS].strip()
    said = " ".join(_messages(parsed(answer), _names_in(definition))) or answer
    return "" if re.match("<(!doctype|html)", said, re.IGNORECASE) else said


def shown_to_the_person(words: str, marks: Marks | None, rights: Rights) -> str:
    """Free text cannot be filtered by row or field, so it is shown whole or not at all."""
    if not (words and marks):
        return words
    has_rows = any(marks.keys.get(mark) for mark in (Mark.REGION, Mark.DEPARTMENT, Mark.OWNER))
    sees_rows = not has_rows or rights.row_scope(marks.domain).everything
    sees_fields = all(
        any(
            access == FieldPolicy.Access.SHOW and rows.everything
            for access, rows in rights.policies(marks.domain, name)
        )
        for name in marks.keys.get(Mark.SENSITIVE, ())
    )
    return words if sees_rows and sees_fields else WITHHELD


def _names_in(definition: Definition) -> dict[str, str]:
    names = {one.sent_as.lower(): one.name for one in definition.parameters}
    return {name.lower(): name for one in definition.parameters for name in _keys_in(one.shape)} | names


def _keys_in(shape: Schema) -> Iterator[str]:
    for name, part in shape.get("properties", {}).items():
        yield name
        yield from _keys_in(part)
    if "items" in shape:
        yield from _keys_in(shape["items"])


def _messages(value: Any, names: dict[str, str]) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _messages(item, names)
    elif isinstance(value, dict):
        for key, item in value.items():
            if _MESSAGE_KEYS.fullmatch(key) and (key.lower() not in names or isinstance(item, str)):
                yield from _messages(item, names)
            elif key.lower() in names:
                yield from (key, *_messages(item, names))
