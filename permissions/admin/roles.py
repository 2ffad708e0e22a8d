from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from unfold.admin import TabularInline

from audit.admin_base import AuditedAdmin, ReadOnlyAdmin
from permissions.models import DataDomain, DomainGrant, FieldPolicy, Label, Role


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

    @admin.display(description="Labels")
    def granted_labels(self, role: Role) -> str:
        return ", ".join(label.name for label in role.labels.all())


@admin.register(Label)
class LabelAdmin(ReadOnlyAdmin):
    list_display = ["name", "description"]
    search_fields = ["name"]


@admin.register(DataDomain)
class DataDomainAdmin(ReadOnlyAdmin):
    list_display = ["name", "sensitive_fields", "personal_fields"]
