from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from common.pubsub import announce_inbox
from permissions.sign_in.authentication import user_of
from tools.models import Notice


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
