"""Tells a model why a call was refused, without repeating what the system said.

A refusal can quote a record that the person may not see. So only two kinds of word get through: the names of the
tool's own arguments, and a fixed vocabulary for what is wrong. Values and numbers never do.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from tools.imported.answers import parsed
from tools.imported.definitions import Definition, Schema

MAX_READ_CHARACTERS = 20_000
MAX_REASON_CHARACTERS = 300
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
_WORD = re.compile("|".join([*_CHINESE.split(), "[A-Za-z0-9_]+", r"\w"]))


def reason_in(answer: str, definition: Definition) -> str:
    """A sentence to add to the error, or nothing."""
    names = {one.sent_as.lower(): one.name for one in definition.parameters}
    names = {name.lower(): name for one in definition.parameters for name in _keys_in(one.shape)} | names
    said = " ".join(_messages(parsed(answer[:MAX_READ_CHARACTERS]), names))
    words = [names.get(word) or (word if word in _VOCABULARY else "…") for word in _WORD.findall(said.lower())]
    gist = " ".join(word for word, _ in groupby(words)).strip("… ")[:MAX_REASON_CHARACTERS]
    return f" Its reason, with values left out: “{gist}”." if gist else ""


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
