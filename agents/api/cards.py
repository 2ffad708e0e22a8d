from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from agents.api.serializers import TaskSummarySerializer
from agents.conversations import cards
from permissions.api import valid_input
from permissions.sign_in.authentication import CanApprove, user_of
from tools.api.calls import ConfirmationSerializer
from tools.api.standing_approvals import StandingApprovalSerializer
from tools.approvals import standing_approvals
from tools.approvals.confirmations import cards_for
from tools.gateway.arguments.validation import read_arguments
from tools.models import Confirmation


class DecisionSerializer(serializers.Serializer[None]):
    decision = serializers.ChoiceField(["approve", "reject"])
    digest = serializers.CharField()
    reason = serializers.CharField(max_length=500, default="", allow_blank=True, help_text="The model is told it.")


class EditSerializer(serializers.Serializer[None]):
    digest = serializers.CharField()
    arguments = serializers.DictField(help_text="All of them. For a write that submits a draft, the draft's.")


class GrantSerializer(serializers.Serializer[None]):
    digest = serializers.CharField()
    until = serializers.DateField(help_text="Its last day, in your time zone.")
    times_a_day = serializers.IntegerField(min_value=1, max_value=standing_approvals.MAX_TIMES_A_DAY, default=1)
    max_amount = serializers.FloatField(min_value=0, max_value=1e15, required=False)


class ConfirmationViewSet(viewsets.ReadOnlyModelViewSet[Confirmation]):
    serializer_class = ConfirmationSerializer
    queryset = Confirmation.objects.none()
    lookup_value_converter = "uuid"

    def get_queryset(self) -> QuerySet[Confirmation]:
        return cards_for(user_of(self.request)).select_related("call__user", "approver_role")

    @extend_schema(request=DecisionSerializer)
    @action(detail=True, methods=["post"], permission_classes=[CanApprove])
    def decision(self, request: Request, pk: UUID) -> Response:
        """Answers 409 if the card is already decided, or the digest is not its own."""
        asked = valid_input(DecisionSerializer, request.data)
        approve = asked.pop("decision") == "approve"
        card = cards.decide(pk, approve=approve, **asked, acting_user=user_of(request))
        return Response(ConfirmationSerializer(card).data)

    @extend_schema(request=EditSerializer)
    @action(detail=True, methods=["post"], permission_classes=[CanApprove])
    def edit(self, request: Request, pk: UUID) -> Response:
        """Gives a new card for the changed arguments. If they are refused, the old one stays open."""
        asked = valid_input(EditSerializer, request.data)
        arguments = read_arguments(asked["arguments"])
        card = cards.edit(pk, arguments=arguments, digest=asked["digest"], acting_user=user_of(request))
        return Response(ConfirmationSerializer(card).data)

    @extend_schema(request=GrantSerializer, responses={201: StandingApprovalSerializer})
    @action(detail=True, methods=["post"], permission_classes=[CanApprove])
    def standing(self, request: Request, pk: UUID) -> Response:
        """Approves cards like this one in the playbook's scheduled runs. It does not decide this one."""
        card, constraints = self.get_object(), valid_input(GrantSerializer, request.data)
        approval = cards.approve_in_advance(card, **constraints, acting_user=user_of(request))
        return Response(StandingApprovalSerializer(approval).data, status=201)


class UndoView(views.APIView):
    @extend_schema(request=None, responses={202: TaskSummarySerializer})
    def post(self, request: Request, pk: UUID) -> Response:
        """Starts a task whose card takes the write back."""
        task = cards.undo(pk, from_page=request.auth is None, acting_user=user_of(request))
        return Response(TaskSummarySerializer(task).data, status=202)
