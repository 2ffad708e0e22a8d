from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from agents.automation import webhooks
from agents.automation.schedules.changes import delete, set_paused
from agents.models import Schedule
from permissions.api import valid_input
from permissions.sign_in.authentication import user_of


class ScheduleSerializer(serializers.ModelSerializer[Schedule]):
    class Meta:
        model = Schedule
        fields = ["id", "name", "kind", "playbook", "work", "recurrence", "next_at", "pause_reason", "created_at"]


class PausingSerializer(serializers.Serializer[None]):
    is_paused = serializers.BooleanField()


class ScheduleViewSet(viewsets.ReadOnlyModelViewSet[Schedule]):
    """The tools `create_schedule` and `create_watcher` make them."""

    serializer_class = ScheduleSerializer
    queryset = Schedule.objects.none()
    lookup_value_converter = "uuid"

    def get_queryset(self) -> QuerySet[Schedule]:
        return Schedule.objects.visible_to(user_of(self.request))

    @extend_schema(request=PausingSerializer)
    def partial_update(self, request: Request, pk: UUID) -> Response:
        pk, is_paused = self.get_object().pk, valid_input(PausingSerializer, request.data)["is_paused"]
        return Response(ScheduleSerializer(set_paused(pk, is_paused, acting_user=user_of(request))).data)

    def destroy(self, request: Request, pk: UUID) -> Response:
        delete(pk, acting_user=user_of(request))
        return Response(status=204)


class StartedSerializer(serializers.Serializer[None]):
    id = serializers.UUIDField()


class WebhookView(views.APIView):
    authentication_classes = permission_classes = throttle_classes = ()

    @extend_schema(request={"application/json": dict}, responses={202: StartedSerializer})
    def post(self, request: Request, pk: UUID) -> Response:
        """Takes the headers `webhook-id`, `webhook-timestamp` and `webhook-signature`, and the playbook's inputs."""
        return Response({"id": webhooks.receive(pk, request.headers, request.body).pk}, status=202)
