"""Configuration that moves between environments. It holds no secret, address or personal setting."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied, ValidationError
from django.db import IntegrityError, transaction

from agents.automation.chains.checks import check_fields, check_steps
from agents.automation.playbooks import library
from agents.models import Chain, ChainStep, Playbook, Route, Specialist
from knowledge.models import GlossaryEntry
from permissions.models import DomainGrant, FieldPolicy, Label, Role, User
from tools.catalogue.labels import declare_labels
from tools.imported.changes import save_version
from tools.imported.models import Argument, ImportedTool
from tools.models import RiskRule, StandingTool
from workmate.configuration.rows import Data, Kind

# Each section comes after those that it refers to. Only roles and chains refer to each other.
KINDS = {
    "tools": Kind(ImportedTool, "name", ("kind", "key", "imported"), {"arguments": Kind(Argument)}),
    "roles": Kind(Role, "name", parts={"domain_grants": Kind(DomainGrant), "field_policies": Kind(FieldPolicy)}),
    "chains": Kind(Chain, "name", parts={"steps": Kind(ChainStep)}),
    "specialists": Kind(Specialist, "name", ("keeps_to_collections",)),
    "risk_rules": Kind(RiskRule),
    "standing_tools": Kind(StandingTool),
    "glossary": Kind(GlossaryEntry),
    "routes": Kind(Route),
}
PLAYBOOKS = "playbooks"


def current() -> dict[str, list[Data]]:
    found = {name: [kind.as_data(row) for row in kind.model.objects.all()] for name, kind in KINDS.items()}
    shared = Playbook.objects.exclude(shared_with=None).order_by("name", "owner__username")
    found[PLAYBOOKS] = [
        {"owner": one.owner.username, "shared_with": str(one.shared_with), **library.definition_of(one).stored}
        for one in shared
    ]
    return found


@transaction.atomic
def apply(wanted: dict[str, list[Data]]) -> None:
    """A section that is left out stays as it is."""
    if unknown := wanted.keys() - {*KINDS, PLAYBOOKS}:
        raise ValidationError(f"There is no section named {min(unknown)}.")
    before = current()
    for chain in wanted.get("chains", ()):
        Label.objects.get_or_create(name=f"chains.{chain.get('name')}")
    for section, kind in KINDS.items():
        if wanted.get(section, before[section]) == before[section]:
            continue
        if not kind.key:
            kind.model.objects.all().delete()
        stored = []
        for data in (one for one in wanted[section] if not kind.key or one not in before[section]):
            with _explained(section, data):
                row = (kind.key and kind.model.objects.filter(**{kind.key: data.get(kind.key)}).first()) or kind.model()
                kind.store(data, row)
                stored.append((data, row))
        for data, row in stored:  # Only now, since a tool's restrictions depend on those of its siblings.
            with _explained(section, data):
                _FINISH.get(kind.model, id)(row)
        declare_labels()
    for data in (one for one in wanted.get(PLAYBOOKS, ()) if one not in before[PLAYBOOKS]):
        with _explained(PLAYBOOKS, data):
            _store_playbook(**data)


def _finish_tool(row: ImportedTool) -> None:
    if problems := save_version(row):
        raise ValidationError(f"It {problems[0]}")


def _finish_chain(chain: Chain) -> None:
    check_fields(chain.fields)
    check_steps(chain, list(chain.steps.all()))
    chain.version += 1
    chain.save()


_FINISH: dict[type, Callable[[Any], object]] = {ImportedTool: _finish_tool, Chain: _finish_chain}


def _store_playbook(owner: str, shared_with: str, **definition: Any) -> None:
    if not (person := User.objects.filter(username=owner).first()):
        raise ValidationError(f"Its owner, {owner}, has no account here.")
    known = person.playbooks.filter(name=definition["name"]).values_list("pk", flat=True).first()
    library.share(library.save(definition, playbook_id=known, acting_user=person).pk, shared_with, acting_user=person)


@contextmanager
def _explained(section: str, data: Data) -> Iterator[None]:
    try:
        yield
    except (
        ValidationError,
        PermissionDenied,
        ObjectDoesNotExist,
        IntegrityError,
        KeyError,
        TypeError,
        ValueError,
        AttributeError,
    ) as error:
        by_field = [f"{name}: {said[0]}" for name, said in getattr(error, "message_dict", {}).items()]
        said = " ".join(by_field or getattr(error, "messages", [str(error)])).partition("\n")[0]
        raise ValidationError(f"In {section}, {data.get('name') or next(iter(data.values()), '')}: {said}") from None
