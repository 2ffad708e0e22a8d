from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from agents.conversations import organising
from agents.models import Conversation
from common.translation.messages import Message
from common.translation.sentences import translated
from permissions.api import valid_input
from permissions.sign_in.authentication import user_of


class ConversationSerializer(serializers.ModelSerializer[Conversation]):
    class Meta:
        model = Conversation
        fields = ["id", "title", "is_pinned", "created_at", "active_at"]


class ConversationChange(ConversationSerializer):
    replaces = serializers.CharField(
        required=False,
        allow_blank=True,
        help_text="The `title` that you read. If it has another now, the reply is 409.",
    )

    class Meta(ConversationSerializer.Meta):
        fields = ["title", "is_pinned", "replaces"]


class ConversationFilter(serializers.Serializer[None]):
    query = serializers.CharField(default="", allow_blank=True, help_text="Words that must all occur in it.")


@extend_schema_view(list=extend_schema(parameters=[ConversationFilter]))
class ConversationViewSet(viewsets.ReadOnlyModelViewSet[Conversation]):
    serializer_class = ConversationSerializer
    queryset = Conversation.objects.none()
    lookup_value_converter = "uuid"

    def get_queryset(self) -> QuerySet[Conversation]:
        wanted = valid_input(ConversationFilter, self.request.query_params)
        return organising.search(wanted["query"], acting_user=user_of(self.request))

    @extend_schema(request=ConversationChange)
    def partial_update(self, request: Request, pk: UUID) -> Response:
        asked = ConversationChange(data=request.data, partial=True)
        asked.is_valid(raise_exception=True)
        replaces = asked.validated_data.pop("replaces", None)
        if replaces is not None and replaces != (title := self.get_object().title).strip():
            problem = Message(
                "It was renamed to “{title}” after you opened this. Save again to replace that name.", title=title
            )
            return Response({"detail": translated(problem), "title": title}, status=409)
        changed = organising.change(pk, **asked.validated_data, acting_user=user_of(request))
        return Response(ConversationSerializer(changed).data)

    def destroy(self, request: Request, pk: UUID) -> Response:
        """Stops its unfinished tasks. 409 while one of its writes is in flight."""
        organising.delete(pk, acting_user=user_of(request))
        return Response(status=204)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def read(self, request: Request, pk: UUID) -> Response:
        """Takes its finished tasks out of the inbox."""
        organising.mark_read(self.get_object().pk, acting_user=user_of(request))
        return Response(status=204)
