from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import exceptions, renderers, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from agents.api.event_stream import open_stream
from agents.api.serializers import TaskSerializer, TaskSummarySerializer
from agents.conversations import resent_forms
from agents.conversations.tasks import cancel, continue_task, reply, retry, start_task
from agents.models import Task
from agents.models.commands import ToolCommand
from agents.runtime.trace import trace_of
from common.database import release_database
from common.translation.messages import Message
from permissions.api import valid_input
from permissions.sign_in.authentication import CanApprove, user_of
from permissions.sign_in.open_connections import Access
from tools.gateway.arguments.validation import read_arguments


class NewTaskSerializer(serializers.Serializer[None]):
    key = serializers.UUIDField(required=False, help_text="Sending the same one again starts nothing new.")
    message = serializers.CharField(allow_blank=True, help_text="At most 20,000 characters.")
    conversation = serializers.UUIDField(required=False, allow_null=True)
    scenario = serializers.CharField(
        max_length=60, default="", allow_blank=True, help_text="A group of tools to keep to."
    )
    tool = serializers.RegexField(r"^[A-Za-z0-9_]{1,64}$", required=False, help_text="Call just this, with no model.")
    arguments = serializers.DictField(required=False, help_text="The arguments for `tool`.")
    offered_by = serializers.CharField(
        max_length=60,
        required=False,
        help_text="The task or page that offered the form for `tool`. The form's earlier open card is withdrawn.",
    )


class RetrySerializer(serializers.Serializer[None]):
    message = serializers.CharField(required=False, help_text="New words. Left out, the old ones are sent again.")


class ReplySerializer(serializers.Serializer[None]):
    text = serializers.CharField(help_text="One of the options, or the person's own words.")


class TaskFilter(serializers.Serializer[None]):
    conversation = serializers.UUIDField(required=False)
    state = serializers.ChoiceField(Task.State.choices, required=False)


def _summary(task: Task) -> Any:
    return TaskSummarySerializer(task).data


class EventStreamRenderer(renderers.JSONRenderer):
    media_type = "text/event-stream"


@extend_schema_view(list=extend_schema(parameters=[TaskFilter]))
class TaskViewSet(viewsets.ReadOnlyModelViewSet[Task]):
    queryset = Task.objects.none()
    lookup_value_converter = "uuid"

    def get_queryset(self) -> QuerySet[Task]:
        wanted = valid_input(TaskFilter, self.request.query_params)
        tasks = Task.objects.visible_to(user_of(self.request)).filter(**wanted)
        return tasks.filter(parent=None) if self.action == "list" else tasks

    def get_serializer_class(self) -> type[TaskSummarySerializer]:
        return TaskSerializer if self.action == "retrieve" else TaskSummarySerializer

    @extend_schema(request=NewTaskSerializer, responses={202: TaskSummarySerializer})
    def create(self, request: Request) -> Response:
        asked = valid_input(NewTaskSerializer, request.data)
        command = None
        if "tool" in asked:
            arguments = read_arguments(asked.get("arguments"))
            command = ToolCommand(tool=asked["tool"], arguments=arguments, offered_by=asked.get("offered_by", ""))
        task = start_task(
            asked["message"],
            key=asked.get("key"),
            conversation=asked.get("conversation"),
            command=command,
            scenario=asked["scenario"],
            from_page=request.auth is None,
            acting_user=user_of(request),
        )
        resent_forms.withdraw_corrected(task)
        return Response(_summary(task), status=202)

    @extend_schema(request=RetrySerializer, responses={202: TaskSummarySerializer})
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, pk: UUID) -> Response:
        """Starts a task in the place of this one and those after it. What they changed stays changed."""
        message = valid_input(RetrySerializer, request.data).get("message")
        task = retry(pk, message, from_page=request.auth is None, acting_user=user_of(request))
        return Response(_summary(task), status=202)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: UUID) -> Response:
        return Response(_summary(cancel(self.get_object(), acting_user=user_of(request))))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="continue", permission_classes=[CanApprove])
    def continue_task(self, request: Request, pk: UUID) -> Response:
        """Lets a task go on after a limit or an unknown outcome."""
        return Response(_summary(continue_task(pk, acting_user=user_of(request))))

    @extend_schema(request=ReplySerializer, responses=TaskSummarySerializer)
    @action(detail=True, methods=["post"])
    def reply(self, request: Request, pk: UUID) -> Response:
        """Answers the task's question. 409 if it has none open."""
        text = valid_input(ReplySerializer, request.data)["text"]
        return Response(_summary(reply(pk, text, acting_user=user_of(request))))

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True, url_path="trace")  # A method of that name would answer HTTP's TRACE.
    def show_trace(self, request: Request, pk: UUID) -> Response:
        """Each model request and tool call, masked. Someone else's takes the label `tasks.review`."""
        return Response(trace_of(pk, acting_user=user_of(request)))

    @extend_schema(
        parameters=[OpenApiParameter("Last-Event-ID", int, OpenApiParameter.HEADER)],
        responses={(200, "text/event-stream"): str},
    )
    @action(detail=True, renderer_classes=[renderers.JSONRenderer, EventStreamRenderer])
    def events(self, request: Request, pk: UUID) -> StreamingHttpResponse:
        """Server-sent events: `state`, `step`, `call`, `delta` and `replace`. Closes when the task ends or waits."""
        last = request.headers.get("Last-Event-ID") or "0"
        if not (last.isascii() and last.isdigit() and len(last) < 16):
            raise exceptions.ParseError(Message("Last-Event-ID must be the id of an event from this stream."))
        events = open_stream(pk, int(last), Access.of(request))
        release_database()
        headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        return StreamingHttpResponse(events, "text/event-stream", headers=headers)
