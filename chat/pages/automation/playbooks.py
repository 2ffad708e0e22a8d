"""Playbooks: the list, one playbook with its ways to run, the editor, and YAML files in and out."""

from copy import deepcopy
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from agents.automation import webhooks
from agents.automation.playbooks import library, yaml_files
from agents.automation.playbooks.definitions import Definition, schema_for
from agents.models import Playbook, Specialist
from agents.models.playbooks import USE_PLAYBOOKS, USE_SCHEDULES
from audit.admin.stale_forms import FormVersion
from chat.addresses import public_address
from chat.pages import new_secrets
from chat.pages.decorators import page, refusals_shown
from chat.pages.downloads import download
from chat.rendering.tool_forms import TITLES, fields_for
from chat.rendering.values import pairs
from common.translation.sentences import label, translated
from knowledge.parsers import Unreadable
from knowledge.parsers.formatting.strings import decode
from permissions.models import User
from permissions.rights import rights_of
from tools.catalogue.registry import offers_to
from tools.catalogue.schemas import schema_of
from tools.gateway.arguments.validation import MAX_ARGUMENT_BYTES


class SharingForm(forms.Form):
    department = forms.CharField(label=_("Shared with"), required=False)


@page("GET", "HEAD", "POST")
def playbooks(request: HttpRequest, user: User) -> HttpResponse:
    if file := request.FILES.get("file"):
        with refusals_shown(request, Unreadable):
            text = decode(file.read(4 * MAX_ARGUMENT_BYTES + 1))
            return redirect(library.save(yaml_files.load(text), acting_user=user).url)
    listed = Playbook.objects.visible_to(user).select_related("owner", "shared_with").order_by("name")
    context = {"playbooks": listed, "is_allowed": USE_PLAYBOOKS in rights_of(user).labels}
    return render(request, "chat/automation/playbooks.html", context)


def _version(request: HttpRequest, playbook: Playbook) -> int:
    asked = request.GET.get("version", "")
    return int(asked) if asked.isdecimal() and len(asked) < 6 and int(asked) else playbook.version


@never_cache
@page("GET", "HEAD", "POST")
def playbook(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    shown, rights = Playbook.objects.visible_to(user).get(pk=pk), rights_of(user)
    webhook = shown.webhooks.filter(owner=user).first()
    sharing = SharingForm(initial={"department": str(shown.shared_with or "")})
    form_version = FormVersion(request, sharing)
    if (action := request.POST.get("do")) and not form_version.is_stale:
        with refusals_shown(request):
            if action == "share":
                library.share(pk, request.POST.get("department", "").replace("\0", "") or None, acting_user=user)
            elif action == "webhook" and webhook:
                messages.error(request, _("You already have a webhook for this playbook. Remove it to make another."))
            elif action == "webhook":
                made = webhooks.create(pk, acting_user=user)
                new_secrets.keep(request, f"webhook {made.pk}", made.token)
            else:
                webhooks.remove(pk, acting_user=user)
        return redirect(shown.url)
    version = _version(request, shown)
    definition, offers = library.definition_of(shown, version), offers_to(rights)
    context = {
        "playbook": shown,
        "version": version,
        "definition": definition,
        "steps": [(step, offers.get(step.tool), pairs(step.arguments)) for step in definition.steps],
        "fields": fields_for(schema_for(definition.inputs), {}),
        "audiences": library.audiences(user),
        "may_schedule": USE_SCHEDULES in rights.labels,
        "webhook": webhook and public_address(request, "webhook", webhook.pk),
        "secret": webhook and new_secrets.take(request, f"webhook {webhook.pk}"),
        "sharing": sharing,
        "form_version": form_version,
    }
    return render(request, "chat/automation/playbook.html", context)


@page()
def export(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    shown = Playbook.objects.visible_to(user).get(pk=pk)
    definition = library.definition_of(shown, _version(request, shown))
    return download(yaml_files.dump(definition.stored), title=definition.name, suffix=".yaml", kind="application/yaml")


@page()
def edit(request: HttpRequest, user: User, pk: UUID | None = None) -> HttpResponse:
    """A colleague's playbook is saved as a copy."""
    shown = Playbook.objects.visible_to(user).get(pk=pk) if pk else None
    values: dict[str, Any] = {"inputs": []}
    if shown:
        values |= library.definition_of(shown, _version(request, shown)).stored
    for step in values.get("steps", ()):
        step.setdefault("arguments", {})
    tools = {name: one.tool for name, one in offers_to(rights_of(user)).items() if not one.tool.starts_a_task}
    schema = deepcopy(schema_of(Definition))
    step = schema["properties"]["steps"]["items"]["properties"]
    titles = {
        name: f"{translated(tools[name].title)} ({name})" for name in sorted(tools, key=lambda one: tools[one].group)
    }
    titles |= {one["tool"]: one["tool"] for one in values.get("steps", ()) if one.get("tool") not in (None, *tools)}
    step["tool"] |= {"enum": list(titles), TITLES: titles}
    specialists = {name: label(name) for name in Specialist.objects.values_list("name", flat=True)}
    step["specialist"] |= {"enum": list(specialists), TITLES: specialists}
    context = {
        "playbook": shown,
        "is_own": shown and shown.owner_id == user.pk,
        "fields": fields_for(schema, values, in_order=True),
    }
    return render(request, "chat/automation/editor.html", context)
