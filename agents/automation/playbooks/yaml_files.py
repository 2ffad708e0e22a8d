"""YAML in which only numbers, true, false and null are not text, so that `no` and `09:00` stay as written."""

import re
from typing import Any

import yaml
from django.core.exceptions import ValidationError

from common.translation.messages import Message
from tools.gateway.arguments.validation import MAX_ARGUMENT_BYTES, MAX_NESTING


class _Loader(yaml.SafeLoader):
    yaml_implicit_resolvers: dict[Any, Any] = {}

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            raise yaml.MarkedYAMLError(problem=Message("a name is given twice"), problem_mark=node.start_mark)
        return mapping


for _kind, _pattern in {
    "null": r"null|~|",
    "bool": r"true|false|True|False",
    "int": r"-?(?:0|[1-9]\d{0,17})",
    "float": r"-?(?:0|[1-9]\d{0,17})\.\d+(?:e[-+]\d+)?",
}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_kind}", re.compile(rf"(?:{_pattern})\Z"), None)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_str(self, data: str) -> Any:
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)


_Dumper.add_representer(str, _Dumper.represent_str)


def load(text: str) -> Any:
    if len(text) > MAX_ARGUMENT_BYTES:
        raise ValidationError(Message("The YAML is larger than {size} KB.", size=MAX_ARGUMENT_BYTES // 1024))
    try:
        depth = 0
        for event in yaml.parse(text, _Loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_NESTING or isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None):
                raise ValidationError(
                    Message("The YAML may have no aliases or tags, and at most {count} levels.", count=MAX_NESTING)
                )
        return yaml.load(text, _Loader)
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        mark = getattr(error, "problem_mark", None)
        line = mark.line + 1 if mark else 1
        if "unhashable" in str(error):
            raise ValidationError(
                Message("Line {line}: put quotes around a value that starts with a placeholder.", line=line)
            ) from None
        problem = getattr(error, "problem", Message("an odd character"))
        message = Message("Line {line} is not valid YAML ({problem}).", line=line, problem=problem)
        raise ValidationError(message) from None


def dump(value: Any) -> str:
    return yaml.dump(value, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=120)
