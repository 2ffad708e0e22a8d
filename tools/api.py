from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, views, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from permissions.authentication import user_of
from permissions.rights import rights_of
from permissions.wakeups import announce_inbox
from tools.models import Call, Confirmation, Notice
from tools.registry import offers_to


class CallSerializer(serializers.ModelSerializer[Call]):
    can_be_undone = serializers.BooleanField()

    class Meta:
        model = Call
        fields = ["id", "tool", "effect", "arguments", "status", "result", "duration_ms", "can_be_undone"]


class ConfirmationSerializer(serializers.ModelSerializer[Confirmation]):
    tool = serializers.CharField(source="call.tool")
    arguments = serializers.JSONField(source="call.arguments")
    requester = serializers.CharField(source="call.user.username")
    approver = serializers.CharField(source="approver_role", allow_null=True, help_text="A second approver's role.")

    class Meta:
        model = Confirmation
        fields = [
            "id",
            "digest",
            "status",
            "call",
            "tool",
            "arguments",
            "preview",
            "from_outside",
            "why_asked",
            "standing_approval",
            "requester",
            "approver",
            "expires_at",
        ]


class ToolSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="tool.name")
    title = serializers.CharField(source="tool.title")
    description = serializers.CharField(source="tool.description")
    group = serializers.CharField(source="tool.group")
    effect = serializers.CharField(source="tool.effect")
    version = serializers.IntegerField(source="tool.version")
    changes = serializers.DictField(source="tool.changes", help_text="A note for each version after the first.")
    parameters = serializers.JSONField(source="schema")


class ToolsSerializer(serializers.Serializer[Any]):
    results = ToolSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class ToolsView(views.APIView):
    @extend_schema(responses=ToolsSerializer)
    def get(self, request: Request) -> Response:
        """The tools that the caller may use."""
        tools = offers_to(rights_of(user_of(request)))
        return Response(ToolsSerializer({"results": tools.values(), "next": None}).data)


class NoticeSerializer(serializers.ModelSerializer[Notice]):
    sender = serializers.CharField(source="sender.get_full_name", default="WorkMate")

    class Meta:
        model = Notice
        fields = ["id", "sender", "text", "url", "created_at"]


class NoticeViewSet(mixins.ListModelMixin, viewsets.GenericViewSet[Notice]):
    serializer_class = NoticeSerializer
    queryset = Notice.objects.none()
    lookup_value_converter = "uuid"

    def get_queryset(self) -> QuerySet[Notice]:
        return Notice.objects.visible_to(user_of(self.request)).filter(dismissed_at=None).select_related("sender")

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def dismiss(self, request: Request, pk: UUID) -> Response:
        notice = self.get_object()
        notice.dismissed_at = timezone.now()
        notice.save()
        announce_inbox(notice.recipient_id)
        return Response(NoticeSerializer(notice).data)
