"""Takes passwords, keys and tokens out of what a system answered, before a person is shown it."""

from typing import Any

from privacy.identifiers import identifiers_in, map_fields, replaced
from privacy.patterns import SECRET

REMOVED = f"[{SECRET}]"


def without_secrets(value: Any) -> Any:
    return map_fields(value, _text_without_secrets)


def _text_without_secrets(text: str, field: str) -> str:
    secrets = (span for span in identifiers_in(text, field) if span.kind == SECRET)
    return replaced(text, secrets, lambda *_: REMOVED)
