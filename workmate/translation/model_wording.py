"""Makes the wording that our models declare follow the reader's language, from `sentences/admin.yaml`.

In English it stays equal to what was declared, so migrations see no change.
"""

from typing import Any

from django.apps import apps
from django.db.models import Field, Model
from django.utils import translation
from django.utils.functional import lazy

from common.translation.sentences import term, translated

PACKAGES = ("insights.", "agents.", "tools.", "knowledge.", "permissions.", "audit.")
# Their rows' names hold wording. All others are data, which is never translated.
WORDED_ROWS = (
    "agents.exchange",
    "agents.route",
    "insights.feedback",
    "insights.retention",
    "knowledge.inferencerequest",
    "permissions.apitoken",
    "permissions.identity",
    "permissions.signinpolicy",
    "tools.call",
    "tools.confirmation",
    "tools.standingapproval",
)


def own_models() -> list[type[Model]]:
    return [model for model in apps.get_models() if model.__module__.startswith(PACKAGES)]


def translate_models() -> None:
    for model in own_models():
        meta = model._meta
        if isinstance(singular := meta.verbose_name, str):
            meta.verbose_name_plural = _lazy_plural(str(meta.verbose_name_plural), singular)
            meta.verbose_name = _lazy_term(singular)
        for field in (*meta.local_fields, *meta.local_many_to_many):
            _translate_field(field)
        for constraint in meta.constraints:
            _wrap(constraint, "violation_error_message", _lazy_sentence)
    for label in WORDED_ROWS:
        _translate_rows(apps.get_model(label))


def _translate_field(field: "Field[Any, Any]") -> None:
    _wrap(field, "verbose_name", _lazy_term)
    _wrap(field, "help_text", _lazy_sentence)
    for validator in field._validators:  # type: ignore[attr-defined]
        _wrap(validator, "message", _lazy_sentence)
    if isinstance(field.choices, list):
        field.choices = [(value, _lazy_term(name) if isinstance(name, str) else name) for value, name in field.choices]


def _wrap(owner: object, name: str, wrapper: Any) -> None:
    """What is lazy already has gettext behind it."""
    if isinstance(text := getattr(owner, name, None), str) and text:
        setattr(owner, name, wrapper(text))


def _translate_rows(model: Any) -> None:
    in_english, prefix = model.__str__, f"{model._meta.label_lower}: "

    def name(row: Model) -> str:
        with translation.override("en"):  # One name can hold another.
            english = in_english(row)
        shown = translated(prefix + english)
        return str(english) if shown.startswith(prefix) else shown

    model.__str__ = name


def _plural(plural: str, singular: str) -> str:
    """Chinese has no plural, so the singular's entry serves."""
    return plural if term(singular) == singular else term(singular)


_lazy_term, _lazy_sentence, _lazy_plural = lazy(term, str), lazy(translated, str), lazy(_plural, str)
