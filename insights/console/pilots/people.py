"""Adds invitations and erasure to the users' admin pages. `permissions` cannot, since it lies in a lower layer."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.translation.sentences import translated
from insights.console.pilots.setup import invitation_file
from insights.retention.erasure import CONSEQUENCES, CannotErase, erase_person
from insights.retention.personal_data import inventory
from permissions.admin.people import UserAdmin
from permissions.models import User
from permissions.sign_in.authentication import user_of

admin.site.unregister(User)


@admin.register(User)
class PeopleAdmin(UserAdmin):
    actions = [*(UserAdmin.actions or ()), "invite", "erase"]

    def has_administer_permission(self, request: HttpRequest) -> bool:
        return user_of(request).is_superuser

    @admin.action(description=_("Download invitation links"), permissions=["administer"])
    def invite(self, request: HttpRequest, people: QuerySet[User]) -> HttpResponse:
        return invitation_file(request, people, user_of(request))

    @admin.action(description=_("Erase the selected person's content"), permissions=["administer"])
    def erase(self, request: HttpRequest, people: QuerySet[User]) -> HttpResponse | None:
        if people.count() == 1:
            return redirect("admin:erase_person", people.get().pk)
        self.message_user(request, _("Erase one person at a time."), messages.ERROR)
        return None

    def get_urls(self) -> list[Any]:
        page = path("<int:pk>/erase/", self.admin_site.admin_view(self.confirm_erasure), name="erase_person")
        return [page, *super().get_urls()]

    def confirm_erasure(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_administer_permission(request):
            raise Http404
        person, problem = get_object_or_404(self.get_queryset(request), pk=pk), ""
        if request.method == "POST":
            try:
                if request.POST.get("username") != person.username:
                    raise CannotErase(gettext("That is not this person's username. Nothing was erased."))
                erase_person(person, acting_user=user_of(request))
            except CannotErase as error:
                problem = translated(str(error))
            else:
                self.message_user(request, _("The content of %s is erased.") % person.username, messages.SUCCESS)
                return redirect("admin:permissions_user_changelist")
        context = {
            "title": _("Erase the content of %s") % person.get_full_name(),
            "person": person,
            "inventory": inventory(person),
            "consequences": CONSEQUENCES,
            "problem": problem,
        }
        return render(request, "admin/insights/erase.html", self.admin_site.each_context(request) | context)
