from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import TabularInline

from audit.admin.base import AuditedAdmin, ReadOnlyAdmin
from common.translation.sentences import translated
from permissions.models import DataDomain, DomainGrant, FieldPolicy, Label, Role
from permissions.rights import OWN_LABELS


class DomainGrantInline(TabularInline):
    model = DomainGrant
    extra = 0


class FieldPolicyInline(TabularInline):
    model = FieldPolicy
    extra = 0


@admin.register(Role)
class RoleAdmin(AuditedAdmin):
    list_display = ["name", "description", "granted_labels"]
    search_fields = ["name"]
    autocomplete_fields = ["labels"]
    inlines = [DomainGrantInline, FieldPolicyInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Role]:
        return Role.objects.prefetch_related("labels")

    @admin.display(description=_("Labels"))
    def granted_labels(self, role: Role) -> str:
        return ", ".join(label.name for label in role.labels.all())


@admin.register(Label)
class LabelAdmin(ReadOnlyAdmin):
    list_display = fields = ["name", "allows"]
    search_fields = ["name"]

    @admin.display(description=_("Description"), ordering="description")
    def allows(self, label: Label) -> str:
        """One sentence, or the titles of its tools."""
        parts = [label.description] if label.name in OWN_LABELS else label.description.split(", ")
        return ", ".join(map(translated, parts))


@admin.register(DataDomain)
class DataDomainAdmin(ReadOnlyAdmin):
    list_display = ["name", "sensitive_fields", "personal_fields"]
