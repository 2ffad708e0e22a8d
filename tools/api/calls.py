from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from permissions.rights import rights_of
from permissions.sign_in.authentication import user_of
from tools.catalogue.registry import offers_to
from tools.models import Call, Confirmation


class CallSerializer(serializers.ModelSerializer[Call]):
    can_be_undone = serializers.BooleanField()

    class Meta:
        model = Call
        fields = ["id", "tool", "effect", "arguments", "status", "result", "reason", "duration_ms", "can_be_undone"]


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
            "warnings",
            "changed",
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
