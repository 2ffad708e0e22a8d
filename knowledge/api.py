from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, parsers, serializers, views, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from common.translation.messages import Message
from knowledge import library, sharing
from knowledge.models import Collection, Document, EarlierVersion
from knowledge.search.hybrid import MAX_QUERY_CHARACTERS, MAX_RESULTS, search
from permissions.api import valid_input
from permissions.sign_in.authentication import user_of


class CollectionSerializer(serializers.ModelSerializer[Collection]):
    class Meta:
        model = Collection
        fields = ["id", "name", "created_at"]


class CollectionViewSet(
    mixins.CreateModelMixin, mixins.ListModelMixin, mixins.RetrieveModelMixin, viewsets.GenericViewSet[Collection]
):
    serializer_class = CollectionSerializer
    queryset = Collection.objects.none()
    lookup_value_converter = "uuid"

    def get_queryset(self) -> QuerySet[Collection]:
        return Collection.objects.visible_to(user_of(self.request))

    def perform_create(self, serializer: Any) -> None:
        user = user_of(self.request)
        serializer.instance = sharing.create_collection(serializer.validated_data["name"], owner=user, acting_user=user)


class DocumentSerializer(serializers.ModelSerializer[Document]):
    class Meta:
        model = Document
        fields = [
            "id",
            "collection",
            "filename",
            "title",
            "size",
            "dated",
            "published",
            "status",
            "error",
            "warning",
            "created_at",
        ]


class UploadedSerializer(DocumentSerializer):
    replaced = serializers.SerializerMethodField(help_text="Whether it replaced another file at the same path.")

    class Meta(DocumentSerializer.Meta):
        fields = [*DocumentSerializer.Meta.fields, "replaced"]

    def get_replaced(self, document: Document) -> bool:
        return bool(self.context["change"] == "replaced")


class EarlierVersionSerializer(serializers.ModelSerializer[EarlierVersion]):
    class Meta:
        model = EarlierVersion
        fields = ["id", "size", "dated", "replaced_at"]


class EarlierVersionsSerializer(serializers.Serializer[Any]):
    results = EarlierVersionSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class RestoringSerializer(serializers.Serializer[None]):
    version = serializers.IntegerField(required=False, help_text="The default is the one before the present one.")


class UploadSerializer(serializers.Serializer[None]):
    file = serializers.FileField(allow_empty_file=True)
    collection = serializers.UUIDField()
    path = serializers.CharField(
        required=False, max_length=500, help_text="Its folders and name in the collection. The default is its name."
    )
    dated = serializers.DateField(required=False, help_text="What date filters go by. The default is today.")


class PublishingSerializer(serializers.Serializer[None]):
    published = serializers.BooleanField()


class DocumentFilter(serializers.Serializer[None]):
    collection = serializers.UUIDField(required=False)
    status = serializers.ChoiceField(Document.Status.choices, required=False)


class DocumentViewSet(
    mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet[Document]
):
    serializer_class = DocumentSerializer
    queryset = Document.objects.none()
    parser_classes = [parsers.MultiPartParser, *views.APIView.parser_classes]
    lookup_value_converter = "uuid"

    def get_queryset(self) -> QuerySet[Document]:
        wanted = valid_input(DocumentFilter, self.request.query_params)
        return Document.objects.visible_to(user_of(self.request)).filter(**wanted)

    @extend_schema(parameters=[DocumentFilter])
    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return super().list(request, *args, **kwargs)

    @extend_schema(request={"multipart/form-data": UploadSerializer}, responses={202: UploadedSerializer})
    def create(self, request: Request) -> Response:
        upload, user = valid_input(UploadSerializer, request.data), user_of(request)
        # Administrators manage every collection, also one whose text they may not read.
        controlled = Collection.objects if user.is_superuser else user.own_collections
        collection = controlled.filter(pk=upload["collection"]).first()
        collection = collection or Collection.objects.visible_to(user).get(pk=upload["collection"])
        about = library.FileInfo(upload.get("path", upload["file"].name), dated=upload.get("dated"))
        document, change = library.add_document(collection, upload["file"], about, acting_user=user)
        return Response(UploadedSerializer(document, context={"change": change}).data, status=202)

    @extend_schema(responses=EarlierVersionsSerializer)
    @action(detail=True)
    def versions(self, request: Request, pk: UUID) -> Response:
        document = self._controlled(pk)
        return Response(EarlierVersionsSerializer({"results": document.earlier_versions.all(), "next": None}).data)

    @extend_schema(request={"application/json": RestoringSerializer})
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, pk: UUID) -> Response:
        document, wanted = self._controlled(pk), valid_input(RestoringSerializer, request.data)
        versions = document.earlier_versions.all()
        if not (version := (versions.filter(pk=wanted["version"]) if wanted else versions).first()):
            raise serializers.ValidationError(Message("This document has no such earlier version."))
        library.restore_version(version, acting_user=user_of(request))
        return Response(DocumentSerializer(self._controlled(pk)).data)

    def _controlled(self, pk: UUID) -> Document:
        user = user_of(self.request)
        document: Document = Document.objects.get(pk=pk) if user.is_superuser else self.get_object()
        sharing.require_control(document.collection, user)
        return document

    @extend_schema(request={"application/json": PublishingSerializer})
    def partial_update(self, request: Request, pk: UUID) -> Response:
        document = self.get_object()
        published = valid_input(PublishingSerializer, request.data)["published"]
        library.set_published([document], published, acting_user=user_of(request))
        return self.retrieve(request)

    def perform_destroy(self, instance: Document) -> None:
        library.delete_documents([instance], acting_user=user_of(self.request))


class SearchSerializer(serializers.Serializer[None]):
    query = serializers.CharField(max_length=MAX_QUERY_CHARACTERS)
    collection = serializers.UUIDField(required=False, allow_null=True)
    since = serializers.DateField(required=False, allow_null=True)
    until = serializers.DateField(required=False, allow_null=True)
    top_k = serializers.IntegerField(min_value=1, max_value=MAX_RESULTS, default=10)
    history = serializers.ListField(
        child=serializers.CharField(), max_length=200, default=list, help_text="Earlier questions, oldest first."
    )


class HitSerializer(serializers.Serializer[Any]):
    document = serializers.UUIDField(source="chunk.document_id")
    filename = serializers.CharField(source="chunk.document.filename")
    heading = serializers.CharField(source="chunk.heading")
    page = serializers.IntegerField(source="chunk.page", allow_null=True)
    text = serializers.CharField(source="chunk.text")
    score = serializers.FloatField()


class HitsSerializer(serializers.Serializer[Any]):
    results = HitSerializer(many=True)


class SearchView(views.APIView):
    @extend_schema(request=SearchSerializer, responses=HitsSerializer)
    def post(self, request: Request) -> Response:
        """The results are empty if nothing is relevant."""
        found = search(**valid_input(SearchSerializer, request.data), acting_user=user_of(request))
        return Response(HitsSerializer({"results": found.hits}).data)
