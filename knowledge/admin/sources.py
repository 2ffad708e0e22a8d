from copy import deepcopy
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import render
from django.template.defaultfilters import linebreaksbr
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminTextInputWidget

from audit.admin.base import filter_among
from common.translation.sentences import translated
from knowledge import library
from knowledge.admin.documents import summary_of_deletion
from knowledge.models import Document, Source
from knowledge.sources.base import SourceError, providers
from knowledge.sources.sync import sync_soon
from permissions.admin.environments import EnvironmentAdmin
from permissions.sign_in.authentication import user_of
from permissions.sign_in.forms import TokenForm


class SourceForm(TokenForm):
    """Subclassed for each kind, with that provider's options as further fields."""

    kind: str
    address_fields = ("location", "endpoint")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial |= self.instance.options
        self.fields["location"].help_text = providers()[self.kind].location_help

    def clean(self) -> None:
        if not self.errors:
            provider, source = providers()[self.kind], self.instance
            source.kind, source.location = self.kind, self.cleaned_data["location"]
            source.options = {name: self.cleaned_data[name] for name in provider.options}
            try:
                provider.check(source)
            except SourceError as error:
                raise forms.ValidationError(translated(str(error))) from error


def _kind(request: HttpRequest, source: Source | None) -> str:
    return source.kind if source else request.GET["kind"]


def _name_of(kind: str) -> str:
    return str(providers()[kind].label) if kind in providers() else kind


@admin.register(Source)
class SourceAdmin(EnvironmentAdmin):
    list_display = ["location", "its_kind", "collection", "status", "documents", "outcome", "synced_at", "made_for"]
    list_display_links = ["location", "its_kind"]  # One that was just taken over has no location.
    list_filter = ["status", filter_among("kind", _("Kind"), lambda: list(providers()), _name_of)]
    autocomplete_fields = ["collection"]
    actions = ["sync_now", "adopt_here"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Source]:
        failed = Count("documents", filter=Q(documents__status=Document.Status.FAILED))
        return (
            Source.objects.select_related("collection").annotate(total=Count("documents"), failed=failed).order_by("pk")
        )

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.GET.get("kind") in providers() or not self.has_add_permission(request):
            return super().add_view(request, *args, **kwargs)
        context = self.admin_site.each_context(request) | {"title": _("Add a source"), "providers": providers()}
        return render(request, "admin/knowledge/choose_source.html", context)

    def get_readonly_fields(self, request: HttpRequest, obj: Source | None = None) -> list[str]:
        return ["collection", "status", "documents", "outcome", "synced_at", "due_at"] if obj else []

    def get_fields(self, request: HttpRequest, obj: Source | None = None) -> list[str]:
        provider = providers()[_kind(request, obj)]
        token = ["new_token"] if provider.takes_token else []
        settings = ["location", *provider.options, *token, "every_minutes"]
        return ["collection", *settings, *self.get_readonly_fields(request, obj)[1:]]

    def get_form(self, request: HttpRequest, obj: Source | None = None, **kwargs: Any) -> Any:
        kind = _kind(request, obj)
        options = {name: deepcopy(field) for name, field in providers()[kind].options.items()}
        for field in options.values():
            field.widget = UnfoldAdminTextInputWidget()
        return super().get_form(
            request, obj, **kwargs | {"form": type("Form", (SourceForm,), options | {"kind": kind})}
        )

    def save_model(self, request: HttpRequest, obj: Source, form: Any, change: bool) -> None:
        # Only what the form holds, or the status of a sync that ran meanwhile would be overwritten.
        obj.save(update_fields=["location", "options", "encrypted_token", "every_minutes"] if change else None)
        sync_soon(obj, acting_user=user_of(request))

    @admin.display(description=_("Kind"), ordering="kind")
    def its_kind(self, source: Source) -> str:
        return _name_of(source.kind)

    @admin.display(description=_("Documents"))
    def documents(self, source: Any) -> str:
        page = reverse("admin:knowledge_document_changelist", query={"source": source.pk})
        failed = gettext(", %d unreadable") % source.failed if source.failed else ""
        return format_html('<a class="text-link" href="{}">{}{}</a>', page, source.total, failed)

    @admin.display(description=_("Last sync"))
    def outcome(self, source: Source) -> str:
        return linebreaksbr(translated(source.report), autoescape=True)

    @admin.action(description=_("Sync selected sources now, and retry their failed documents"))
    def sync_now(self, request: HttpRequest, queryset: QuerySet[Source]) -> None:
        for source in queryset:
            sync_soon(source, acting_user=user_of(request))
        self.message_user(request, _("The sync has been queued."))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return summary_of_deletion(objs, Document.objects.filter(source__in=[source.pk for source in objs]))

    def remove(self, request: HttpRequest, queryset: QuerySet[Source]) -> None:
        ids = list(queryset.values_list("pk", flat=True))
        library.delete_documents(Document.objects.filter(source__in=ids), acting_user=user_of(request))
        Source.objects.filter(pk__in=ids).delete()
