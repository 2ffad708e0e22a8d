from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from audit.admin_base import AuditedAdmin, ReadOnlyAdmin
from insights.forgetting import admin as _erasure_pages  # noqa: F401
from insights.golden import holds
from insights.models import Feedback, GoldenQuestion, Retention
from knowledge.models import Chunk
from permissions.authentication import user_of
from permissions.models import User


class GoldenQuestionForm(forms.ModelForm[GoldenQuestion]):
    user: User

    def clean(self) -> None:
        if not self.errors:
            asked = self.cleaned_data
            file = {"document__collection": asked["collection"], "document__filename": asked["filename"]}
            texts = Chunk.objects.visible_to(self.user).filter(**file).values_list("text", flat=True)
            if not any(holds(text, asked["phrase"]) for text in texts):
                raise forms.ValidationError("No passage that you may read in that file holds this phrase.")


@admin.register(GoldenQuestion)
class GoldenQuestionAdmin(AuditedAdmin):
    form = GoldenQuestionForm
    list_display = ["question", "filename", "collection", "labelled_by"]
    list_filter = ["collection"]
    search_fields = ["question", "filename"]
    autocomplete_fields = ["collection"]

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(request, *args, **kwargs)  # A new class for each request.
        form.user = user_of(request)
        return form

    def save_model(self, request: HttpRequest, obj: GoldenQuestion, form: Any, change: bool) -> None:
        obj.labelled_by = user_of(request).username
        super().save_model(request, obj, form, change)


@admin.register(Retention)
class RetentionAdmin(AuditedAdmin):
    list_display = ["__str__", "conversation_days", "audit_days"]
    empty_value_display = "For ever"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Feedback)
class FeedbackAdmin(ReadOnlyAdmin):
    list_display = ["given_at", "task__user", "rating", "reason", "comment", "correction"]
    list_filter = ["rating", "reason", ("correction", admin.EmptyFieldListFilter), "task__user__department"]
    list_select_related = ["task__user"]
    ordering = ["-given_at"]
