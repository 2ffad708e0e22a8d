"""Administrators see how tasks went, but not what was said in them."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _
from unfold.admin import TabularInline

from agents.conversations.tasks import cancel
from agents.models import Conversation, Step, Task
from agents.runtime.trace import usage_of
from audit.admin.base import LongListAdmin
from permissions.sign_in.authentication import user_of


@admin.register(Conversation)
class ConversationAdmin(LongListAdmin):
    list_display = fields = ["id", "user", "created_at", "active_at", "its_tasks"]
    list_select_related = ["user"]
    search_fields = ["user__username__exact"]
    ordering = ["-active_at"]

    @admin.display(description=_("Tasks"))
    def its_tasks(self, conversation: Conversation) -> str:
        page = reverse("admin:agents_task_changelist", query={"conversation": conversation.pk})
        return format_html('<a class="text-link" href="{}">{}</a>', page, pgettext("a list", "Show"))


class StepInline(TabularInline):
    model = Step
    fields = readonly_fields = ["number", "model", "called", "input_tokens", "output_tokens", "seconds"]
    hide_title = True

    @admin.display(description=_("Called"))
    def called(self, step: Step) -> str:
        return ", ".join(request.name for request in step.requests)


@admin.register(Task)
class TaskAdmin(LongListAdmin):
    list_display = ["created_at", "user", "state", "reason", "finished_at"]
    fields = ["id", "conversation", *list_display, "tokens", "cost", "trace"]
    list_filter = ["state", "reason"]
    list_select_related = ["user"]
    search_fields = ["user__username__exact"]
    ordering = ["-created_at"]
    inlines = [StepInline]
    actions = ["cancel"]

    @admin.display(description=_("Tokens"))
    def tokens(self, task: Task) -> str:
        return gettext("{input_tokens:,} in, {output_tokens:,} out").format(**usage_of(task))

    @admin.display(description=_("Cost"))
    def cost(self, task: Task) -> str:
        return f"{usage_of(task)['cost']:.4f}"

    @admin.display(description=_("Trace"))
    def trace(self, task: Task) -> str:
        page = reverse("trace", args=[task.pk])
        note = _("(needs the label tasks.review, and is recorded in the audit trail)")
        return format_html('<a class="text-link" href="{}">{}</a> {}', page, _("Open"), note)

    @admin.action(description=_("Cancel selected tasks"))
    def cancel(self, request: HttpRequest, queryset: QuerySet[Task]) -> None:
        unfinished = list(queryset.filter(finished_at=None))
        for task in unfinished:
            cancel(task, acting_user=user_of(request))
        self.message_user(request, _("Cancelled: %d.") % len(unfinished))
