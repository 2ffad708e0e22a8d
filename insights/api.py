from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from insights.models import Feedback
from insights.review.feedback import give_feedback
from permissions.api import valid_input
from permissions.sign_in.authentication import user_of


class FeedbackSerializer(serializers.ModelSerializer[Feedback]):
    class Meta:
        model = Feedback
        fields = ["rating", "reason", "comment", "correction"]


class FeedbackView(views.APIView):
    @extend_schema(request=FeedbackSerializer, responses=FeedbackSerializer)
    def post(self, request: Request, pk: UUID) -> Response:
        """Rates or corrects a task that has ended. Administrators see the rating, and only reviewers the words."""
        feedback = give_feedback(pk, valid_input(FeedbackSerializer, request.data), acting_user=user_of(request))
        return Response(FeedbackSerializer(feedback).data)
