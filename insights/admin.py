from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminSelect2MultipleWidget

from agents.runtime.trace import reviewable_by
from audit.admin.base import AuditedAdmin
from insights.console.pilots import people as _people_pages  # noqa: F401
from insights.console.pilots import pilot_admin as _pilot_pages  # noqa: F401
from insights.evaluation.golden import contains_phrase
from insights.models import AgentCase, Feedback, GoldenQuestion, Retention
from insights.review.weekly import masked_words
from knowledge.models import Chunk
from permissions.admin.reviews import ReviewedAdmin
from permissions.models import User
from permissions.sign_in.authentication import user_of
from tools.catalogue.registry import working_tools


class GoldenQuestionForm(forms.ModelForm[GoldenQuestion]):
    user: User

    def clean(self) -> None:
        if not self.errors:
            asked = self.cleaned_data
            file = {"document__collection": asked["collection"], "document__filename": asked["filename"]}
            texts = Chunk.objects.visible_to(self.user).filter(**file).values_list("text", flat=True)
            if not any(contains_phrase(text, asked["phrase"]) for text in texts):
                raise forms.ValidationError(_("No passage that you may read in that file holds this phrase."))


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


def _tools(label: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label,
        choices=lambda: [(name, name) for name in working_tools()],
        required=False,
        widget=UnfoldAdminSelect2MultipleWidget,
    )


class AgentCaseForm(forms.ModelForm[AgentCase]):
    must_call = _tools(_("Must call"))
    must_not_call = _tools(_("Must not call"))


@admin.register(AgentCase)
class AgentCaseAdmin(AuditedAdmin):
    form = AgentCaseForm
    list_display = ["__str__", "user"]
    list_select_related = ["user"]
    search_fields = ["question"]
    fields = ["question", "must_call", "must_not_call", "must_say", "must_not_say"]

    def get_readonly_fields(self, request: HttpRequest, obj: AgentCase | None = None) -> list[str]:
        return ["question"] if obj and obj.replayed else []

    def get_queryset(self, request: HttpRequest) -> QuerySet[AgentCase]:
        return AgentCase.objects.visible_to(user_of(request))

    def save_model(self, request: HttpRequest, obj: AgentCase, form: Any, change: bool) -> None:
        if not obj.replayed:
            obj.user = user_of(request)
        super().save_model(request, obj, form, change)


@admin.register(Retention)
class RetentionAdmin(AuditedAdmin):
    list_display = ["__str__", "conversation_days", "audit_days"]
    empty_value_display = _("For ever")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class CorrectedFilter(admin.SimpleListFilter):
    """Django's own filter on the field would also let an address search its words."""

    title = _("Corrected")
    parameter_name = "corrected"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("yes", _("Yes")), ("no", _("No"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter({"yes": ~Q(correction=""), "no": Q(correction="")}.get(self.value() or "", Q()))


@admin.register(Feedback)
class FeedbackAdmin(ReviewedAdmin):
    """The list shows no comments or corrections. Only a reviewer can open those, and that is audited."""

    list_display = ["given_at", "person", "rating", "reason", "has_words"]
    content_fields = ["comment", "correction"]
    reading = "feedback.review"
    list_filter = ["rating", "reason", CorrectedFilter, "task__department"]
    ordering = ["-given_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Feedback]:
        return Feedback.objects.filter(task__conversation__deleted_at=None).select_related("task__user")

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Feedback | None:
        """Masks the comment and the correction. That is safe because this page never saves the row."""
        feedback: Feedback | None = super().get_object(request, object_id, from_field)
        if feedback:
            feedback.comment, feedback.correction = masked_words(feedback)
        return feedback

    def may_review(self, user: User, row: Feedback) -> bool:
        return reviewable_by(user).filter(pk=row.task_id).exists()

    @admin.display(description=_("Person"))
    def person(self, feedback: Feedback) -> str:
        return str(feedback.task.user)

    @admin.display(description=_("Has a comment or correction"), boolean=True)
    def has_words(self, feedback: Feedback) -> bool:
        return bool(feedback.comment or feedback.correction)
