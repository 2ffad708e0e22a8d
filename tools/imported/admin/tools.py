from typing import Any

from django.contrib import admin, messages
from django.contrib.postgres.expressions import ArraySubquery
from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.utils.html import format_html_join
from django.utils.text import Truncator
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from audit.admin.base import AuditedAdmin
from common.translation.messages import Message
from common.translation.sentences import translated
from permissions.models import Role
from permissions.sign_in.authentication import user_of
from tools.catalogue.labels import declare_labels
from tools.imported import changes, restrictions
from tools.imported.admin import picker
from tools.imported.admin.forms import EndpointArguments, GrantForm, ToolForm, inline_for
from tools.imported.models import ImportedTool, Kind
from tools.imported.systems import HTTP_API, MCP_SERVER
from tools.models import Connection

Rows = QuerySet[ImportedTool]
_CONNECTIONS = Connection.objects.filter(system__in=[HTTP_API.name, MCP_SERVER.name])


@admin.register(ImportedTool)
class ImportedToolAdmin(AuditedAdmin):
    form = ToolForm
    inlines = [EndpointArguments]
    list_display = ["name", "calls", "effect", "enabled", "granted_to", "version"]
    list_filter = ["enabled", "effect", ("connection", admin.RelatedOnlyFieldListFilter)]
    search_fields = ["name", "title", "key", "path"]
    actions = ["enable_and_grant", "enable", "disable", "declare_reads", "declare_writes"]

    class Media:
        css = {"all": ["imported.css"]}

    def get_queryset(self, request: HttpRequest) -> Rows:
        holders = Role.objects.filter(labels__name=OuterRef("label")).values("name")
        return ImportedTool.objects.annotate(holders=ArraySubquery(holders))

    def get_urls(self) -> list[Any]:
        page = path("import/<int:pk>/", self.admin_site.admin_view(self.pick), name="imported_importedtool_import")
        return [page, *super().get_urls()]

    def pick(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not (self.has_add_permission(request) and self.has_change_permission(request)):
            raise PermissionDenied
        return picker.pick(request, get_object_or_404(_CONNECTIONS, pk=pk), self._page(request))

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if "connection" in request.GET or not self.has_add_permission(request):
            return super().add_view(request, *args, **kwargs)
        page = {"title": _("Add tools without code"), "connections": _CONNECTIONS.all()}
        return render(request, "admin/imported/choose.html", self._page(request) | page)

    def _page(self, request: HttpRequest) -> dict[str, Any]:
        return dict(self.admin_site.each_context(request)) | {"opts": self.opts}

    def get_inlines(self, request: HttpRequest, obj: ImportedTool | None) -> list[Any]:
        return [inline_for(obj)]

    def get_readonly_fields(self, request: HttpRequest, obj: ImportedTool | None = None) -> list[str]:
        is_imported = obj is not None and obj.kind != Kind.ENDPOINT
        fields = ["calls", "granted_to", "versions"]
        return [*fields, "connection"] if is_imported else fields

    def get_fieldsets(self, request: HttpRequest, obj: ImportedTool | None = None) -> list[Any]:
        kind = obj.kind if obj else Kind.ENDPOINT
        request_fields = ["method", "path", "media_type"] if kind == Kind.ENDPOINT else ["calls"]
        use = ["enabled", "effect", "label"] if kind == Kind.MCP else ["enabled", "effect", "idempotent", "label"]
        if obj:
            request_fields.append("versions")
            use.append("granted_to")
        if self.has_grant_permission(request):
            use.append("roles")
        keys = _("Keys of the answer's JSON, separated by commas. Each applies at any depth.")
        shared = _(
            "These settings apply to every tool of this connection, so a change here changes them all. If a "
            "tool reads other records, give it its own data domain."
        )
        return [
            (None, {"fields": ["connection", *request_fields]}),
            (_("Wording"), {"fields": ["name", "title", "does", "use_when", "cannot", "aliases", "group"]}),
            (_("Use"), {"fields": use}),
            (_("Restricted data"), {"fields": ["domain", *restrictions.KEY_FIELDS], "description": f"{keys} {shared}"}),
        ]

    def has_grant_permission(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request) and user_of(request).has_perm("permissions.change_role")

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        before = form.initial if change and "connection" not in form.changed_data else None
        if siblings := restrictions.share(form.instance, before=before, acting_user=user_of(request)):
            said = _("The same restrictions now apply to: %s.") % Truncator(", ".join(siblings)).chars(1000)
            self.message_user(request, said, messages.WARNING)
        self._warn(request, form.instance, changes.save_version(form.instance))
        if self.has_grant_permission(request):
            changes.grant([form.instance], form.cleaned_data["roles"], acting_user=user_of(request))
        declare_labels()

    @admin.display(description=pgettext_lazy("an endpoint", "Calls"))
    def calls(self, row: ImportedTool) -> str:
        return row.key or f"{row.method} {row.path}"

    @admin.display(description=_("Granted to"))
    def granted_to(self, row: Any) -> str:
        return ", ".join(row.holders) or gettext("Nobody")

    @admin.display(description=_("Version"))
    def version(self, row: ImportedTool) -> int:
        return row.version

    @admin.display(description=_("Versions"))
    def versions(self, row: ImportedTool) -> str:
        return format_html_join(
            "", "<p>{}. {}</p>", enumerate([_("The first version."), *map(translated, row.notes)], 1)
        )

    @admin.action(description=_("Enable, and grant to roles…"), permissions=["grant"])
    def enable_and_grant(self, request: HttpRequest, rows: Rows) -> HttpResponse | None:
        form = GrantForm(request.POST if "grant" in request.POST else None)
        if not form.is_valid():
            page = {"title": _("Enable and grant"), "form": form, "rows": rows}
            return render(request, "admin/imported/grant.html", self._page(request) | page)
        changes.grant(rows, form.cleaned_data["roles"], acting_user=user_of(request))
        self.enable(request, rows)
        return None

    @admin.action(description=_("Enable"), permissions=["change"])
    def enable(self, request: HttpRequest, rows: Rows) -> None:
        self._change(request, rows, gettext("Enabled: %d."), enabled=True)

    @admin.action(description=_("Disable"), permissions=["change"])
    def disable(self, request: HttpRequest, rows: Rows) -> None:
        self._change(request, rows, gettext("Disabled: %d."), enabled=False)

    @admin.action(description=_("Declare as reads (no card)"), permissions=["change"])
    def declare_reads(self, request: HttpRequest, rows: Rows) -> None:
        # One careless "select all" must not take the card off a DELETE.
        doubtful = {row.name for row in rows if row.behaviour["method"] not in ("", "GET", "HEAD")}
        if doubtful:
            advice = _("Their methods usually change something. If one only reads, say so on its own page.")
            left = _("Left as they were: %s.") % ", ".join(sorted(doubtful))
            self.message_user(request, f"{left} {advice}", messages.WARNING)
        self._change(request, rows.exclude(name__in=doubtful), gettext("Declared as reads: %d."), effect="read")

    @admin.action(description=_("Declare as writes"), permissions=["change"])
    def declare_writes(self, request: HttpRequest, rows: Rows) -> None:
        self._change(request, rows, gettext("Declared as writes: %d."), effect="write")

    def _change(self, request: HttpRequest, rows: Rows, done: str, **values: Any) -> None:
        count = 0
        for row in rows.select_for_update(of=["self"]):
            problems = changes.change(row, acting_user=user_of(request), **values)
            self._warn(request, row, problems)
            if not problems:
                count += 1
        declare_labels()
        self.message_user(request, done % count)

    def _warn(self, request: HttpRequest, row: ImportedTool, problems: list[str]) -> None:
        if problems:
            reasons = [translated(Message("It {problem}", problem=problem)) for problem in problems]
            self.message_user(request, " ".join([_("%s stays disabled.") % row.name, *reasons]), messages.ERROR)
