"""Finds the English that admin takes from the sentence catalogue: in models, systems, sources and lower layers."""

import ast
from functools import cache
from typing import get_args

from django.contrib import admin
from django.contrib.admin.utils import flatten
from django.forms.utils import pretty_name
from django.utils import translation

from audit.admin.base import ReadOnlyAdmin
from knowledge.sources.base import providers
from permissions.rights import OWN_LABELS
from tests.support.sentences import PACKAGES, ROOT, wordings_in
from tools.admin.connection_form import option_fields
from tools.catalogue.registry import systems
from tools.plugin import Effect
from workmate.translation.model_wording import own_models


@cache
def modules():
    """Also those that only an administrator hears from."""
    paths = sorted(path for package in (*PACKAGES, "audit") for path in (ROOT / package).rglob("*.py"))
    names = (path.relative_to(ROOT).as_posix() for path in paths if "migrations" not in path.parts)
    return {name: ast.parse((ROOT / name).read_text()) for name in names}


def composed():
    """What is put together from a frame and a word of the same module, and so is written nowhere as a whole."""
    names = (
        "tools/catalogue/checks.py",
        "tools/imported/changes.py",
        "tools/connections/trial.py",
        "knowledge/search/hybrid.py",
    )
    checks, changes, trial, search = (wordings_in(modules()[name]) for name in names)
    found = [f"It {problem}" for problem in (*checks, *changes)] + [stage.capitalize() for stage in search]
    for texts in (changes, trial):
        found += [frame.replace("§", word, 1) for frame in texts if "§" in frame for word in texts]
    return found + [f"The effect is now {effect}." for effect in get_args(Effect) if "The effect is now §." in found]


def _shown_fields(page):
    listed = (*getattr(page, "list_display", ()), *getattr(page, "list_filter", ()))
    named = flatten([*listed, *(page.fields or ()), *page.readonly_fields])
    has_all = not page.fields and not isinstance(page, ReadOnlyAdmin)
    meta = page.model._meta
    return [one for one in (*meta.fields, *meta.many_to_many) if one.name in named or (has_all and one.editable)]


def shown_fields():
    pages = admin.site._registry.values()
    return [field for page in pages for one in (page, *page.inlines) for field in _shown_fields(one)]


def all_fields():
    return [field for model in own_models() for field in (*model._meta.fields, *model._meta.many_to_many)]


def terms_of(fields):
    """Lazy, so that they can be read in either language."""
    names = [model._meta.verbose_name for model in own_models()]
    for field in fields:
        names += [field.verbose_name, *(name for _, name in field.flatchoices if field.name != "language")]
    return names


def other_terms():
    """Tools' effects, and the choices among connections' options."""
    fields = (field for system in systems().values() for field in option_fields(system).values())
    return {*get_args(Effect), *(value for field in fields for value, _ in getattr(field, "choices", ()))}


def sentences_of(fields):
    validators = [one for field in fields for one in field._validators]
    constraints = [one for model in own_models() for one in model._meta.constraints]
    return [
        *(field.help_text for field in fields if field.help_text),
        *(one.message for one in validators if hasattr(one, "message")),
        *(one.violation_error_message for one in constraints),
    ]


@translation.override("en")
def declared():
    """The wording of connections' and sources' forms, and of our own labels."""
    found = set(OWN_LABELS.values())
    for system in systems().values():
        found |= {str(text) for one in option_fields(system).values() for text in (one.label, one.help_text)}
    for provider in providers().values():
        found |= {provider.label, provider.location_help}
        found |= {text for name, one in provider.options.items() for text in (pretty_name(name), one.help_text)}
    return found - {""}
