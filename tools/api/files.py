"""Attaching files, and downloading files and whole results."""

import mimetypes
from typing import Any

from django.db import transaction
from django.db.models import Sum
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from pydantic_core import to_json
from rest_framework import exceptions, parsers, serializers, views
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response

from audit.chain import record
from common.translation.messages import Message
from common.translation.sentences import translated
from permissions.api import valid_input
from permissions.rights import rights_of
from permissions.sign_in.authentication import user_of
from tools.models import StoredFile
from tools.plugin.helpers.tables import as_csv, columns_of, file_name
from tools.results.store import ResultStore, new_file

MAX_ATTACHED_GIGABYTES = 5
_SHOWN_TYPES = ("image/svg+xml", "image/png", "image/jpeg", "application/json")


class AttachmentSerializer(serializers.Serializer[None]):
    file = serializers.FileField()


class StoredFileSerializer(serializers.ModelSerializer[StoredFile]):
    reference = serializers.CharField(source="pk")

    class Meta:
        model = StoredFile
        fields = ["reference", "name", "size"]


class FilesView(views.APIView):
    parser_classes = [parsers.MultiPartParser]

    @extend_schema(request=AttachmentSerializer, responses={201: StoredFileSerializer})
    def post(self, request: Request) -> Response:
        """Keeps a file that only the caller can use. Name its reference in a message, or pass it to a tool."""
        user, upload = user_of(request), valid_input(AttachmentSerializer, request.data)["file"]
        used = StoredFile.objects.filter(user=user, call=None).aggregate(total=Sum("size", default=0))["total"]
        if used + upload.size > MAX_ATTACHED_GIGABYTES * 2**30:
            message = Message("Your attachments would take more than {size} GB.", size=MAX_ATTACHED_GIGABYTES)
            raise exceptions.ParseError(translated(message))
        stored = new_file(upload.name, upload, user=user)
        with transaction.atomic():
            stored.save(force_insert=True)
            record("file.attach", f"file:{stored.pk}", {"bytes": stored.size}, actor=user)
        return Response(StoredFileSerializer(stored).data, status=201)


class AnyAccept(BaseContentNegotiation):
    """A browser asks for a picture or a page. The type of a download is not its to choose."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


class Download(views.APIView):
    content_negotiation_class = AnyAccept

    def send(self, reference: str, name: str, content: bytes) -> HttpResponse:
        """Always as an attachment that cannot run, since the bytes may have come from anyone."""
        record("download", f"reference:{reference}", {"bytes": len(content)}, actor=user_of(self.request))
        kind = mimetypes.guess_type(name)[0]
        headers = {
            "Content-Type": kind if kind in _SHOWN_TYPES else "application/octet-stream",
            "Content-Disposition": content_disposition_header(True, name),
            "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'",
            "Cache-Control": "private, no-store",
        }
        return HttpResponse(content, headers=headers)

    @property
    def store(self) -> ResultStore:
        user = user_of(self.request)
        return ResultStore(user, rights_of(user))


class FileView(Download):
    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    def get(self, request: Request, reference: str) -> HttpResponse:
        if not (file := self.store.file(reference)):
            raise exceptions.NotFound
        return self.send(reference, file.name, file.content)


class ResultView(Download):
    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    def get(self, request: Request, reference: str, kind: str) -> HttpResponse:
        """The whole of a result, with all of its pages: its data as JSON, or its longest list as CSV."""
        if not (stored := self.store.result(reference)):
            raise exceptions.NotFound
        result = stored.with_all_pages()
        rows = result.rows
        content = as_csv(rows, columns_of(rows)) if kind == "csv" else to_json(result.data)
        return self.send(reference, file_name(result.tool, kind, is_partial=result.is_partial), content)
