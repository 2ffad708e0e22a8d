from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ObjectDoesNotExist
from django.db import models
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import TabularInline
from unfold.widgets import UnfoldAdminTextareaWidget

from tools.builtin.sql import stored
from tools.builtin.sql.actions import DATABASE
from tools.builtin.sql.forms import ColumnForm, ColumnsFormSet, MetricsFormSet, TableForm
from tools.builtin.sql.models import Column, Database, Metric, Table
from tools.plugin import ToolError
from tools.plugin.admin import AuditedAdmin, context_for, declare_labels, translated

SHORT_TEXTS: Any = {models.TextField: {"widget": UnfoldAdminTextareaWidget({"rows": 2})}}


@admin.register(Database)
class DatabaseAdmin(AuditedAdmin):
    actions = ["read_tables"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["connection"] if obj else []

    @admin.action(description=_("Read tables and columns"), permissions=["change"])
    def read_tables(self, request: Any, queryset: models.QuerySet[Database]) -> None:
        from tools.builtin.sql.inspecting import read_layer

        for database in queryset:
            try:
                found = read_layer(context_for(database.connection, DATABASE, request.user))
            except ObjectDoesNotExist:
                messages.error(request, _("%s: connect your own account first, under Connected accounts.") % database)
            except ToolError as error:
                messages.error(request, f"{database}: {translated(str(error))}")
            else:
                gone = stored.add_missing(database, found)
                self.log_change(request, database, f"Read {len(found.tables)} tables.")
                done = _("%(database)s: Read %(count)d tables. New tables and columns are not exposed.")
                messages.success(request, done % {"database": database, "count": len(found.tables)})
                if gone:
                    messages.warning(request, _("These are exposed, but no longer there: %s.") % ", ".join(gone))


class Columns(TabularInline):
    model, form, formset, formfield_overrides = Column, ColumnForm, ColumnsFormSet, SHORT_TEXTS
    fields = ["name", "kind", "exposed", "description", "meanings", "joins", "places", "sensitive", "personal"]
    readonly_fields = ["name", "kind"]
    extra = max_num = 0
    can_delete = False
    hide_title = True
    per_page = 80  # Django refuses a form of over 1,000 fields.


class Metrics(TabularInline):
    model, formset, formfield_overrides, extra = Metric, MetricsFormSet, SHORT_TEXTS, 0


@admin.register(Table)
class TableAdmin(AuditedAdmin):
    form, formfield_overrides, inlines = TableForm, SHORT_TEXTS, [Columns, Metrics]
    fields = ["database", "name", "exposed", "description", "domain", "new_domain", "follows", "open_to_all"]
    readonly_fields = ["database", "name"]
    list_display = ["name", "database", "exposed", "domain", "follows", "open_to_all"]
    list_filter = ["database", "exposed"]
    list_select_related = ["database__connection", "domain"]
    search_fields = ["name", "description"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: Any, obj: Any = None) -> bool:
        """A table is checked together with its columns and metrics, so it is edited only with them."""
        return bool(request.user.has_perms(["sql.change_table", "sql.change_column", "sql.change_metric"]))

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        declare_labels()
