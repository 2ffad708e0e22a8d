"""A task as the API gives it."""

from typing import Any

from rest_framework import serializers

from agents.models import Task
from agents.runtime.progress import Progress
from agents.runtime.trace import usage_of
from tools.api.calls import CallSerializer, ConfirmationSerializer


class TaskSummarySerializer(serializers.ModelSerializer[Task]):
    class Meta:
        model = Task
        fields = [
            "id",
            "conversation",
            "state",
            "reason",
            "notice",
            "message",
            "answer",
            "offers",
            "is_replaced",
            "origin",
            "parent",
            "specialist",
            "created_at",
        ]


class CitationSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    title = serializers.CharField()
    location = serializers.CharField()
    text = serializers.CharField()


class PlanItemSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    tool = serializers.CharField()
    state = serializers.CharField(help_text="pending, waiting, done or failed")


class QuestionSerializer(serializers.Serializer[Any]):
    question = serializers.CharField()
    options = serializers.ListField(child=serializers.CharField())


class ReceiptSerializer(serializers.Serializer[Any]):
    done = serializers.ListField(child=serializers.CharField())
    partly_done = serializers.ListField(child=serializers.CharField(), help_text="`not_done` says what is missing.")
    not_done = serializers.ListField(child=serializers.CharField())
    uncertain = serializers.ListField(child=serializers.CharField())
    only_drafted = serializers.ListField(child=serializers.CharField())


class UsageSerializer(serializers.Serializer[Any]):
    input_tokens = serializers.IntegerField()
    output_tokens = serializers.IntegerField()
    cost = serializers.FloatField()


class TaskSerializer(TaskSummarySerializer):
    calls = CallSerializer(many=True, source="progress.calls")
    confirmations = ConfirmationSerializer(many=True, source="progress.cards")
    citations = CitationSerializer(many=True, source="progress.citations")
    plan = PlanItemSerializer(many=True, source="progress.plan")
    question = QuestionSerializer(allow_null=True, source="progress.open_question")
    receipt = ReceiptSerializer(source="progress.receipt")
    steps = serializers.IntegerField(source="steps.count")
    usage = UsageSerializer()
    subtasks = TaskSummarySerializer(many=True, source="progress.started")

    class Meta(TaskSummarySerializer.Meta):
        fields = [
            *TaskSummarySerializer.Meta.fields,
            "calls",
            "confirmations",
            "citations",
            "plan",
            "question",
            "receipt",
            "steps",
            "usage",
            "subtasks",
        ]

    def to_representation(self, instance: Any) -> dict[str, Any]:
        instance.progress, instance.usage = Progress.of(instance), usage_of(instance)
        return super().to_representation(instance)
