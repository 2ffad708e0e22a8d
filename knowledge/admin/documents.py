"""Administrators manage every collection, but read a document's text only where it is shared with them."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import linebreaksbr
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from audit.admin.base import AuditedAdmin, ReadOnlyAdmin
from common.translation.sentences import translated
from knowledge import library
from knowledge.models import Chunk, Collection, Document
from knowledge.parsers import SUFFIXES
from permissions.sign_in.authentication import user_of

PASSAGES_SHOWN = 50


@admin.register(Collection)
class CollectionAdmin(AuditedAdmin):
    change_form_outer_before_template = "admin/knowledge/uploader.html"
    suffixes = ",".join(SUFFIXES)
    list_display = ["name", "audience", "documents"]
    search_fields = ["name"]
    autocomplete_fields = ["owner", "users", "roles", "departments"]
    fieldsets = [
        (None, {"fields": ["name", "owner"]}),
        (_("Shared with"), {"fields": ["everyone", "departments", "roles", "users"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Collection]:
        collections = Collection.objects.select_related("owner").prefetch_related("users", "roles", "departments")
        return collections.annotate(document_count=Count("documents")).order_by("name")

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"owner": request.user.pk}

    @admin.display(description=_("Audience"))
    def audience(self, collection: Collection) -> str:
        return collection.audience(gettext)

    @admin.display(description=_("Documents"))
    def documents(self, collection: Any) -> str:
        page = reverse("admin:knowledge_document_changelist", query={"collection__id__exact": collection.pk})
        return format_html('<a class="text-link" href="{}">{}</a>', page, collection.document_count)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return summary_of_deletion(objs, Document.objects.filter(collection__in=objs))

    def remove(self, request: HttpRequest, queryset: QuerySet[Collection]) -> None:
        for collection in queryset:
            library.delete_collection(collection, acting_user=user_of(request))


@admin.register(Document)
class DocumentAdmin(ReadOnlyAdmin):
    list_display = ["filename", "collection", "status", "published", "remark", "dated"]
    list_filter = ["status", "published", "collection"]
    list_select_related = ["collection"]
    search_fields = ["filename"]
    ordering = ["-created_at"]
    actions = ["retry", "unpublish", "publish", "restore"]
    fields = ["filename", "collection", "status", "published", "remark", "size", "origin", "dated", "passages"]

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        if document := super().get_object(request, object_id, from_field):
            document.readable = Chunk.objects.visible_to(user_of(request)).filter(document=document)
        return document

    @admin.display(description=format_lazy(_("First {count} passages"), count=PASSAGES_SHOWN))
    def passages(self, document: Any) -> str:
        rows = document.readable.order_by("position").values_list("heading", "text")[:PASSAGES_SHOWN]
        passage = '<p style="white-space: pre-wrap; margin-bottom: 1em"><strong>{}</strong><br>{}</p>'
        return format_html_join("", passage, rows) or gettext("None that you may read.")

    @admin.display(description=_("Remark"))
    def remark(self, document: Document) -> str:
        return linebreaksbr(translated(document.remark), autoescape=True)

    @admin.action(description=_("Unpublish selected documents"))
    def unpublish(self, request: HttpRequest, queryset: QuerySet[Document]) -> None:
        self.message_user(
            request, _("Unpublished: %d.") % library.set_published(queryset, False, acting_user=user_of(request))
        )

    @admin.action(description=_("Publish selected documents"))
    def publish(self, request: HttpRequest, queryset: QuerySet[Document]) -> None:
        self.message_user(
            request, _("Published: %d.") % library.set_published(queryset, True, acting_user=user_of(request))
        )

    @admin.action(description=_("Index selected failed documents again"))
    def retry(self, request: HttpRequest, queryset: QuerySet[Document]) -> None:
        self.message_user(
            request, _("Queued again: %d.") % library.retry_documents(queryset, acting_user=user_of(request))
        )

    @admin.action(description=_("Restore the previous version of selected documents"))
    def restore(self, request: HttpRequest, queryset: QuerySet[Document]) -> None:
        previous = [version for one in queryset.filter(source=None) for version in one.earlier_versions.all()[:1]]
        for version in previous:
            library.restore_version(version, acting_user=user_of(request))
        self.message_user(request, _("Restored: %d.") % len(previous))

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return user_of(request).is_superuser

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return summary_of_deletion(objs, Document.objects.filter(pk__in=[document.pk for document in objs]))

    def delete_model(self, request: HttpRequest, obj: Document) -> None:
        library.delete_documents([obj], acting_user=user_of(request))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Document]) -> None:
        library.delete_documents(queryset, acting_user=user_of(request))


def summary_of_deletion(objects: Any, documents: QuerySet[Document]) -> Any:
    """Django's own would list every chunk, with headings that the administrator may not read."""
    return [str(one) for one in objects], {Document._meta.verbose_name_plural: documents.count()}, set(), []
