"""Tuning search: the glossary, and an inspector that runs a query as a chosen person."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from unfold import widgets

from audit.admin.base import AuditedAdmin, ReadOnlyAdmin
from audit.chain import record
from common.translation.sentences import translated
from knowledge.inference.client import InferenceUnavailable
from knowledge.models import Chunk, Collection, GlossaryEntry, SearchInspector
from knowledge.search.hybrid import MAX_QUERY_CHARACTERS, Search, search
from permissions.models import User
from permissions.sign_in.authentication import user_of

ROWS = 10


@admin.register(GlossaryEntry)
class GlossaryAdmin(AuditedAdmin):
    search_fields = ["names"]


class InspectorForm(forms.Form):
    query = forms.CharField(
        label=_("Query"), max_length=MAX_QUERY_CHARACTERS, widget=widgets.UnfoldAdminTextInputWidget
    )
    user = forms.ModelChoiceField(
        User.objects.filter(is_active=True), label=_("As"), widget=widgets.UnfoldAdminSelectWidget
    )
    collection = forms.ModelChoiceField(
        Collection.objects.order_by("name"),
        label=_("Collection"),
        required=False,
        empty_label=_("All"),
        widget=widgets.UnfoldAdminSelectWidget,
    )


@admin.register(SearchInspector)
class InspectorAdmin(ReadOnlyAdmin):
    def get_urls(self) -> list[Any]:
        return [path("", self.admin_site.admin_view(self.inspect), name="knowledge_searchinspector_changelist")]

    def inspect(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        form = InspectorForm(request.POST or None, initial={"user": request.user.pk})
        context = self.admin_site.each_context(request) | {"title": _("Search inspector"), "form": form}
        if form.is_valid():
            query, user, collection = (form.cleaned_data[name] for name in ("query", "user", "collection"))
            try:
                found = search(query, acting_user=user, collection=collection and collection.pk, top_k=ROWS)
                context |= _tables(found, user)
            except InferenceUnavailable as error:
                form.add_error(None, translated(str(error)))
            else:
                details = {"query": query, "as": user.username, "shown": context["shown"]}
                record("search.inspect", f"user:{user.pk}", details, actor=user_of(request))
        return render(request, "admin/knowledge/inspector.html", context)


def _tables(found: Search, user: User) -> dict[str, Any]:
    best = sorted(found.considered, key=lambda hit: -hit.score)[:ROWS]
    ids = {
        one.chunk_id for one in (*found.by_keyword[:ROWS], *found.by_vector[:ROWS], *(hit.candidate for hit in best))
    }
    chunks = Chunk.objects.visible_to(user).select_related("document").in_bulk(ids)
    legs = {
        _("Keywords alone"): [(chunks.get(one.chunk_id), one.keyword) for one in found.by_keyword[:ROWS]],
        _("Vectors alone"): [(chunks.get(one.chunk_id), one.vector) for one in found.by_vector[:ROWS]],
    }
    stages = {
        "rights": _("Rights"),
        "keywords": _("Keywords"),
        "vectors": _("Vectors"),
        "fusion": _("Fusion"),
        "reranking": _("Reranking"),
    }
    timings = {stages[stage]: took for stage, took in found.milliseconds.items()}
    return {
        "found": found,
        "timings": timings,
        "best": best,
        "legs": legs,
        "shown": [f"chunk:{pk}" for pk in sorted(chunks)],
    }
