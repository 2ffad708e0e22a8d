"""My knowledge: the collections that a person owns."""

from uuid import UUID

from django import forms
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from audit.admin.stale_forms import FormVersion
from audit.chain import record
from chat.pages.decorators import page, refusals_shown
from chat.pages.downloads import download_stored
from common.text import storable
from knowledge import library, sharing
from knowledge.models import Collection, Document
from knowledge.parsers import SUFFIXES
from permissions.models import User
from permissions.rights import CREATE_COLLECTIONS, rights_of

DOCUMENTS_PER_PAGE = 50


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name"))


def _text(request: HttpRequest, name: str) -> str:
    return " ".join(storable((request.POST or request.GET).get(name, "")).split())


@page("GET", "HEAD", "POST")
def collections(request: HttpRequest, user: User) -> HttpResponse:
    if request.method == "POST":
        with refusals_shown(request):
            made = sharing.create_collection(_text(request, "name"), owner=user, acting_user=user)
            return redirect("collection", made.pk)
    context = {
        "own": user.own_collections.annotate(size=Count("documents")).order_by("name"),
        "shared": Collection.objects.visible_to(user).exclude(owner=user).order_by("name"),
        "may_create": CREATE_COLLECTIONS in rights_of(user).labels,
    }
    return render(request, "chat/knowledge/collections.html", context)


@page("GET", "HEAD", "POST")
def collection(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    own = user.own_collections.get(pk=pk)
    renaming = NameForm(initial={"name": own.name})
    version = FormVersion(request, renaming)
    if request.method == "POST" and not version.is_stale:
        with refusals_shown(request):
            match request.POST.get("do"):
                case "rename":
                    sharing.rename(own, _text(request, "name"), acting_user=user)
                case "share":
                    sharing.share_as_owner(own, _text(request, "audience"), acting_user=user)
                case "unshare":
                    sharing.unshare(own, _text(request, "audience"), acting_user=user)
                case "delete":
                    sharing.require_no_source(own)
                    library.delete_collection(own, acting_user=user)
                    return redirect("knowledge")
        return redirect("collection", pk)
    documents, query = Document.objects.visible_to(user).filter(collection=own), _text(request, "query")[:200]
    listed = documents.filter(filename__icontains=query).order_by("-created_at", "pk")
    listed = listed.prefetch_related("earlier_versions")
    context = {
        "collection": own,
        "audiences": sharing.audiences_of(own),
        "documents": Paginator(listed, DOCUMENTS_PER_PAGE).get_page(request.GET.get("page")),
        "query": query,
        "suffixes": ",".join(SUFFIXES),
        "renaming": renaming,
        "form_version": version,
        "unfinished": documents.unfinished().count(),
    }
    return render(request, "chat/knowledge/collection.html", context)


@page("GET", "HEAD", "POST")
def document(request: HttpRequest, user: User, pk: UUID) -> HttpResponse | StreamingHttpResponse:
    """Only its owner gets the file itself, which may hold hidden text that was not indexed."""
    own = Document.objects.visible_to(user).get(pk=pk, collection__owner=user)
    if request.method == "POST":
        library.retry_documents([own], acting_user=user)
        return redirect("collection", own.collection_id)
    if own.source_id:
        raise Http404
    record("download", f"document:{own.pk}", {"bytes": own.size}, actor=user)
    name = own.filename.rpartition("/")[2]
    return download_stored(own.file, name=name)
