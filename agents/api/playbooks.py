from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from agents.api.serializers import TaskSummarySerializer
from agents.automation.playbooks import library, yaml_files
from agents.automation.playbooks.from_task import questions_before_saving, save_as_playbook
from agents.models import Playbook
from common.translation.sentences import translated
from permissions.api import valid_input
from permissions.sign_in.authentication import user_of


class PlaybookSerializer(serializers.ModelSerializer[Playbook]):
    owner = serializers.CharField(source="owner.username")
    shared_with = serializers.CharField(allow_null=True)
    url = serializers.CharField(help_text="Its page.")

    class Meta:
        model = Playbook
        fields = ["id", "name", "owner", "shared_with", "version", "url", "created_at"]


class WholePlaybookSerializer(PlaybookSerializer):
    definition = serializers.SerializerMethodField()
    yaml = serializers.SerializerMethodField()

    class Meta(PlaybookSerializer.Meta):
        fields = [*PlaybookSerializer.Meta.fields, "definition", "yaml"]

    def get_definition(self, playbook: Playbook) -> dict[str, Any]:
        return library.definition_of(playbook).stored

    def get_yaml(self, playbook: Playbook) -> str:
        return yaml_files.dump(self.get_definition(playbook))


class DefinitionSerializer(serializers.Serializer[None]):
    definition = serializers.DictField(required=False)
    yaml = serializers.CharField(default="", trim_whitespace=False, help_text="Or the same as YAML.")


class NewVersionSerializer(DefinitionSerializer):
    replaces = serializers.IntegerField(
        required=False, help_text="The `version` that you read. If there is a newer one, the reply is 409."
    )


class SharingSerializer(serializers.Serializer[None]):
    department = serializers.CharField(allow_null=True, help_text="Null takes it back.")


class RunSerializer(serializers.Serializer[None]):
    inputs = serializers.DictField(default=dict)
    dry_run = serializers.BooleanField(default=False, help_text="Only show the cards that it would raise.")
    key = serializers.UUIDField(required=False, help_text="Sending the same one again starts nothing new.")
    conversation = serializers.UUIDField(required=False, allow_null=True)


class PlaybookViewSet(viewsets.ReadOnlyModelViewSet[Playbook]):
    queryset = Playbook.objects.none()
    lookup_value_converter = "uuid"

    def get_queryset(self) -> QuerySet[Playbook]:
        return Playbook.objects.visible_to(user_of(self.request)).select_related("owner", "shared_with")

    def get_serializer_class(self) -> type[PlaybookSerializer]:
        return PlaybookSerializer if self.action == "list" else WholePlaybookSerializer

    @extend_schema(request=DefinitionSerializer, responses={201: WholePlaybookSerializer})
    def create(self, request: Request) -> Response:
        return Response(self._saved(valid_input(DefinitionSerializer, request.data), None), status=201)

    @extend_schema(request=NewVersionSerializer)
    def update(self, request: Request, pk: UUID) -> Response:
        """Makes a new version. Standing approvals stay with the old one."""
        pk = self.get_object().pk
        try:
            return Response(self._saved(valid_input(NewVersionSerializer, request.data), pk))
        except library.NewerVersion as newer:
            return Response({"detail": translated(str(newer)), "version": newer.number}, status=409)

    def _saved(self, given: dict[str, Any], pk: UUID | None) -> Any:
        raw = given["definition"] if "definition" in given else yaml_files.load(given["yaml"])
        saved = library.save(raw, playbook_id=pk, replaces=given.get("replaces"), acting_user=user_of(self.request))
        return WholePlaybookSerializer(saved).data

    def destroy(self, request: Request, pk: UUID) -> Response:
        library.delete(pk, acting_user=user_of(request))
        return Response(status=204)

    @extend_schema(request=SharingSerializer)
    @action(detail=True, methods=["post"])
    def share(self, request: Request, pk: UUID) -> Response:
        """Colleagues see its steps, and run it with their own rights."""
        pk, department = self.get_object().pk, valid_input(SharingSerializer, request.data)["department"]
        return Response(WholePlaybookSerializer(library.share(pk, department, acting_user=user_of(request))).data)

    @extend_schema(request=RunSerializer, responses={202: TaskSummarySerializer})
    @action(detail=True, methods=["post"])
    def run(self, request: Request, pk: UUID) -> Response:
        asked = valid_input(RunSerializer, request.data)
        task = library.start(pk, **asked, from_page=request.auth is None, acting_user=user_of(request))
        return Response(TaskSummarySerializer(task).data, status=202)


class PeriodQuestionSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    text = serializers.CharField()
    choices = serializers.DictField(child=serializers.CharField(), help_text="Each answer, with its wording.")


class PeriodQuestionsSerializer(serializers.Serializer[Any]):
    questions = PeriodQuestionSerializer(many=True)


class AnswersSerializer(serializers.Serializer[None]):
    answers = serializers.DictField(child=serializers.CharField(), default=dict, help_text="By the question's id.")


class SaveAsPlaybookView(views.APIView):
    @extend_schema(responses=PeriodQuestionsSerializer)
    def get(self, request: Request, pk: UUID) -> Response:
        """Lists the task's days and periods that can be meant in several ways."""
        questions = questions_before_saving(pk, acting_user=user_of(request))
        return Response(PeriodQuestionsSerializer({"questions": questions}).data)

    @extend_schema(request=AnswersSerializer, responses={201: WholePlaybookSerializer})
    def post(self, request: Request, pk: UUID) -> Response:
        """Makes a playbook from the calls of a finished task. The days of an unanswered question become inputs."""
        answers = valid_input(AnswersSerializer, request.data)["answers"]
        playbook = save_as_playbook(pk, answers, acting_user=user_of(request))
        return Response(WholePlaybookSerializer(playbook).data, status=201)
