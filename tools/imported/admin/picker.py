"""The page that lists what a connection offers, and imports what is ticked."""

from typing import Any

import httpx2
from django import forms
from django.contrib import messages
from django.core import signing
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold import widgets

from common.translation.sentences import translated
from permissions.models import User
from permissions.network.client import AnswerTooLarge, OtherHost
from permissions.sign_in.authentication import user_of
from tools.connections.links import context_for
from tools.gateway.envelopes import explain
from tools.imported.definitions import Definition, Unsupported
from tools.imported.importing import import_tools
from tools.imported.openapi.operations import operations_of
from tools.imported.systems import HTTP_API, MCP_SERVER
from tools.models import Account, Connection
from tools.plugin import ToolError

MAX_AT_ONCE = 500


class SourceForm(forms.Form):
    path = forms.CharField(
        label=_("Path of the OpenAPI document"),
        required=False,
        max_length=500,
        widget=widgets.UnfoldAdminTextInputWidget({"placeholder": "/openapi.json"}),
        help_text=_("On the connection's host."),
    )
    upload = forms.FileField(label=_("Or upload it"), required=False, help_text=_("JSON or YAML, up to 20 MB."))


def pick(request: HttpRequest, connection: Connection, page: dict[str, Any]) -> HttpResponse:
    if "import" in request.POST:
        return _import(request, connection)
    form = SourceForm(request.POST or None, request.FILES or None)
    is_mcp = connection.system == MCP_SERVER.name
    page |= {"title": _("Import from %s") % connection, "form": None if is_mcp else form, "most": MAX_AT_ONCE}
    if is_mcp or form.is_valid():
        try:
            page["rows"] = _rows(connection, _offered(connection, form, user_of(request)))
        except Unsupported as reason:
            page["problem"] = translated(str(reason))
        except Account.DoesNotExist:
            page["problem"] = _("Each person signs in to this system. Connect your own account first.")
        except (ToolError, httpx2.HTTPError, OtherHost, AnswerTooLarge) as error:
            explained = explain(error)
            is_missing = explained.code == "not_found"
            page["problem"] = _("There is no document at that path.") if is_missing else translated(str(explained))
        else:
            page["supported"] = sum(bool(row["signed"]) for row in page["rows"])
    return render(request, "admin/imported/pick.html", page)


def _offered(connection: Connection, form: SourceForm, user: User) -> list[Definition]:
    if connection.system == MCP_SERVER.name:
        from tools.imported.mcp.tools import tools_of

        return tools_of(context_for(connection, MCP_SERVER, user).link)

    from tools.imported.openapi.documents import MAX_MEGABYTES, read_document

    if upload := form.cleaned_data["upload"]:
        content = upload.read(MAX_MEGABYTES * 2**20 + 1)
    else:
        http = context_for(connection, HTTP_API, user).http
        try:
            address = http.base_url.join(form.cleaned_data["path"] or "openapi.json")
        except (httpx2.InvalidURL, ValueError):
            raise Unsupported(gettext("This is not a valid path.")) from None
        content = http.get(address).raise_for_status().content
    return operations_of(read_document(content), connection.address)


def _salt(connection: Connection) -> str:
    return f"import:{connection.pk}:{connection.system}"


def _rows(connection: Connection, offered: list[Definition]) -> list[dict[str, Any]]:
    """Each tick box carries its signed definition, so what is imported is what was shown."""
    known = {row.key: row for row in connection.imported_tools.all()}
    return [
        {
            "definition": one,
            "signed": "" if one.refusal else signing.dumps(one.model_dump(), salt=_salt(connection), compress=True),
            "tool": known.get(one.key),
            "has_changed": one.key in known and not known[one.key].was_imported_as(one),
        }
        for one in offered
    ]


def _import(request: HttpRequest, connection: Connection) -> HttpResponse:
    try:
        ticked = [signing.loads(one, salt=_salt(connection)) for one in request.POST.getlist("ticked")]
    except signing.BadSignature:
        raise BadRequest("The list was not made for this connection.") from None
    touched = import_tools(connection, map(Definition.model_validate, ticked), acting_user=user_of(request))
    updated = sum(row.version > 1 for row in touched)
    outcome = _(
        "New: %(new)d. Updated: %(updated)d. Unchanged: %(same)d. "
        "New and updated tools are disabled: select them, and choose an action."
    )
    messages.success(
        request, outcome % {"new": len(touched) - updated, "updated": updated, "same": len(ticked) - len(touched)}
    )
    return redirect(reverse("admin:imported_importedtool_changelist", query={"connection__id__exact": connection.pk}))
