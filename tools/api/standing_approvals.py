from django.db.models import QuerySet
from rest_framework import mixins, serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from permissions.sign_in.authentication import user_of
from tools.approvals import standing_approvals
from tools.models import StandingApproval


class StandingApprovalSerializer(serializers.ModelSerializer[StandingApproval]):
    class Meta:
        model = StandingApproval
        fields = ["id", "title", "tool", "fixed", "times_a_day", "max_amount", "created_at", "ends_at"]


class StandingApprovalViewSet(mixins.ListModelMixin, viewsets.GenericViewSet[StandingApproval]):
    serializer_class = StandingApprovalSerializer
    queryset = StandingApproval.objects.none()
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[StandingApproval]:
        return StandingApproval.objects.visible_to(user_of(self.request)).in_force()

    def destroy(self, request: Request, pk: int) -> Response:
        """Revokes it, also for a write that it has approved and that has not begun."""
        standing_approvals.revoke(self.get_object(), acting_user=user_of(request))
        return Response(status=204)
