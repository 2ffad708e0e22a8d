from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request as ApiRequest
from rest_framework.response import Response

from agents.api.serializers import TaskSummarySerializer
from agents.automation.chains import decisions
from agents.automation.chains.deciders import requests_for
from agents.models import Request, RequestStep
from permissions.api import valid_input
from permissions.sign_in.authentication import CanApprove, user_of


class RequestStepSerializer(serializers.ModelSerializer[RequestStep]):
    approver = serializers.CharField()
    decided_by = serializers.CharField(source="decided_by.username", allow_null=True)

    class Meta:
        model = RequestStep
        fields = ["id", "stage", "name", "approver", "status", "decided_by", "decided_at", "comment", "made"]


class AcceptedSerializer(RequestStepSerializer):
    task = TaskSummarySerializer(allow_null=True, help_text="Yours, if the step has a tool. It raises a card.")

    class Meta(RequestStepSerializer.Meta):
        fields = [*RequestStepSerializer.Meta.fields, "task"]


class ChainRequestSerializer(serializers.ModelSerializer[Request]):
    requester = serializers.CharField(source="requester.username")
    details = serializers.DictField()
    steps = RequestStepSerializer(many=True)

    class Meta:
        model = Request
        fields = ["id", "title", "requester", "details", "status", "steps", "replaces", "created_at"]


class StepDecisionSerializer(serializers.Serializer[None]):
    decision = serializers.ChoiceField(["approve", "reject"])
    reason = serializers.CharField(max_length=500, default="", allow_blank=True)


class RequestViewSet(viewsets.ReadOnlyModelViewSet[Request]):
    serializer_class = ChainRequestSerializer
    queryset = Request.objects.none()
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Request]:
        found = requests_for(user_of(self.request)).select_related("requester")
        return found.prefetch_related("steps__role", "steps__manager", "steps__decided_by")

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: ApiRequest, pk: int) -> Response:
        return Response(ChainRequestSerializer(decisions.withdraw(pk, acting_user=user_of(request))).data)


class StepDecisionView(views.APIView):
    permission_classes = [CanApprove]

    @extend_schema(request=StepDecisionSerializer, responses=AcceptedSerializer)
    def post(self, request: ApiRequest, pk: int) -> Response:
        """A request never changes, so its step's id is all that a decision needs. 409 if it is not open to you."""
        asked = valid_input(StepDecisionSerializer, request.data)
        step = decisions.decide(pk, approve=asked.pop("decision") == "approve", **asked, acting_user=user_of(request))
        return Response(AcceptedSerializer(step).data)
