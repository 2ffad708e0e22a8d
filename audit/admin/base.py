"""Base classes for every app's admin pages."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Any

from django.contrib.admin import ShowFacets, SimpleListFilter
from django.contrib.admin.utils import unquote
from django.db import models, transaction
from django.http import HttpRequest, QueryDict
from django.utils import translation
from django.utils.crypto import salted_hmac
from django_stubs_ext import StrOrPromise
from unfold.admin import ModelAdmin
from unfold.paginator import InfinitePaginator

from audit.admin.stale_forms import OPENED, FormVersion
from audit.chain import record
from common.text import storable


def target_of(instance: models.Model) -> str:
    return f"{instance._meta.model_name}:{instance.pk}"


class GuardedAdmin(ModelAdmin):
    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        """Django would filter on any field named in the address, which tells what a hidden one holds."""
        filters = (
            one[0] if isinstance(one, tuple) else getattr(one, "parameter_name", one) for one in self.list_filter
        )
        links = (field.name for field in self.model._meta.fields if field.is_relation)
        is_offered = any(f"{lookup}__".startswith(f"{name}__") for name in (*filters, *links, "id"))
        return is_offered and bool(super().lookup_allowed(lookup, value, request))


class ReadOnlyAdmin(GuardedAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class LongListAdmin(ReadOnlyAdmin):
    """For a table that grows with use. Nothing here counts, sorts or scans it."""

    paginator = InfinitePaginator
    show_full_result_count = False
    show_facets = ShowFacets.NEVER
    sortable_by = ()
    list_per_page = 50


def filter_among(
    field: str, title: StrOrPromise, values: Callable[[], Iterable[str]], name_of: Callable[[str], str] = str
) -> type[SimpleListFilter]:
    """Django's own filter reads every row to find the values."""

    class Among(SimpleListFilter):
        parameter_name = field

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return [(value, name_of(value)) for value in values()]

        def queryset(self, request: HttpRequest, queryset: models.QuerySet[Any]) -> models.QuerySet[Any]:
            return queryset.filter(**{field: storable(wanted)}) if (wanted := self.value()) else queryset

    Among.title = title
    return Among


class VersionedAdmin(GuardedAdmin):
    """Saves no page whose object was changed after the page was opened."""

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> Any:
        more = (object_id, form_url, extra_context)
        if not object_id or OPENED not in request.POST:
            page = super().changeform_view(request, *more)
            if request.method == "GET":
                self._add_version(request, page)
            return page
        with transaction.atomic():
            if found := self.get_object(request, unquote(object_id)):
                self.model._default_manager.select_for_update(no_key=True).filter(pk=found.pk).exists()
            opening = copy(request)
            opening.method, opening.POST = "GET", QueryDict()
            page = super().changeform_view(opening, *more)
            version = self._add_version(request, page)
            if not found or (version and version.is_stale):
                return page
            page = super().changeform_view(request, *more)
        if context := getattr(page, "context_data", None):  # It comes back with mistakes to correct.
            context["form_version"] = version
        return page

    def _add_version(self, request: HttpRequest, page: Any) -> FormVersion | None:
        context = getattr(page, "context_data", {})
        if not (context.get("original") and context["has_change_permission"]):
            return None
        secrets = [value for name, value in sorted(vars(context["original"]).items()) if name.startswith("encrypted_")]
        version = context["form_version"] = FormVersion(
            request,
            context["adminform"].form,
            [one.formset for one in context["inline_admin_formsets"] if one.has_change_permission],
            secrets=salted_hmac(OPENED, " ".join(secrets), algorithm="sha256").hexdigest(),
        )
        return version


class AuditedAdmin(VersionedAdmin):
    """Records each change with its before and after, in the transaction that makes it, and always in English."""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        with transaction.atomic():  # Django leaves bulk actions outside a transaction.
            return super().changelist_view(request, extra_context)

    def save_form(self, request: Any, form: Any, change: bool) -> Any:
        # The form has changed its instance by now, but not the stored row.
        with translation.override("en"):
            request.state_before = self.state_of(self.model._default_manager.get(pk=form.instance.pk)) if change else {}
        return super().save_form(request, form, change)

    def log_addition(self, request: Any, obj: models.Model, message: Any) -> Any:
        with translation.override("en"):
            record("admin.add", target_of(obj), {"name": str(obj), "after": self.state_of(obj)}, actor=request.user)
            return super().log_addition(request, obj, message)

    def log_change(self, request: Any, obj: models.Model, message: Any) -> Any:
        with translation.override("en"):
            before, after = getattr(request, "state_before", None), self.state_of(obj)
            changed = [name for name in after if before and before[name] != after[name]]
            details = {
                "name": str(obj),
                "summary": message,
                "before": {name: before[name] for name in changed} if before else {},
                "after": {name: after[name] for name in changed},
            }
            record("admin.change", target_of(obj), details, actor=request.user)
            return super().log_change(request, obj, message)

    def log_deletions(self, request: Any, queryset: Any) -> Any:
        with translation.override("en"):
            return super().log_deletions(request, queryset)

    def delete_model(self, request: Any, obj: models.Model) -> None:
        self.delete_queryset(request, self.model._default_manager.filter(pk=obj.pk))

    def delete_queryset(self, request: Any, queryset: models.QuerySet[Any]) -> None:
        with translation.override("en"):
            deleted = {target_of(obj): {"name": str(obj), "before": self.state_of(obj)} for obj in queryset}
        self.remove(request, queryset)
        for target, details in deleted.items():
            record("admin.delete", target, details, actor=request.user)

    def remove(self, request: Any, queryset: models.QuerySet[Any]) -> None:
        queryset.delete()

    def state_of(self, obj: models.Model) -> dict[str, Any]:
        state: dict[str, Any] = {
            field.name: str(getattr(obj, field.name)) for field in obj._meta.concrete_fields if field.editable
        }
        for field in obj._meta.many_to_many:
            state[field.name] = sorted(map(str, getattr(obj, field.name).all()))
        for inline in self.inlines:
            rows = inline.model._default_manager.filter(**{str(obj._meta.model_name): obj})
            state[str(inline.model._meta.verbose_name_plural)] = sorted(map(str, rows))
        return state
