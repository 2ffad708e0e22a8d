from django.db.models import QuerySet
from rest_framework import mixins, serializers, viewsets

from agents.models import Preference
from permissions.sign_in.authentication import user_of


class PreferenceSerializer(serializers.ModelSerializer[Preference]):
    class Meta:
        model = Preference
        fields = ["id", "text", "created_at"]


class PreferenceViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet[Preference]):
    serializer_class = PreferenceSerializer
    queryset = Preference.objects.none()
    lookup_value_converter = "uuid"

    def get_queryset(self) -> QuerySet[Preference]:
        return Preference.objects.visible_to(user_of(self.request))
