"""One page on which to stop a tool, a department or all writes."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from insights.console.base import console_page, int_param, redirect_back, render_page
from insights.figures.scope import Scope
from permissions import pilots
from permissions.models import Pilot, User
from tools.catalogue.registry import switched_off, working_tools
from tools.catalogue.switches import switch
from tools.models import Connection, ToolSwitch


@console_page(for_departments=True)
def switches(request: HttpRequest, user: User) -> HttpResponse:
    """A department's admin can pause it. Only an administrator lets it go on."""
    tools = working_tools()
    if request.method == "POST":
        is_on = "resume" in request.POST
        if (is_on or "tool" in request.POST) and not user.is_superuser:
            raise PermissionDenied
        if "tool" not in request.POST:
            department = Scope.of(user, int_param(request.POST, "department")).root
            (pilots.resume if is_on else pilots.pause)(department, acting_user=user)
        elif request.POST["tool"] in (*tools, *switched_off(), ToolSwitch.ALL_WRITES):
            switch(request.POST["tool"], is_on=is_on, acting_user=user)
        else:
            raise Http404
        return redirect_back(request)
    scope, off, connected = Scope.of(user), switched_off(), set(Connection.objects.values_list("system", flat=True))
    context = {
        "scope": scope,
        "all_writes": ToolSwitch.ALL_WRITES,
        "are_writes_stopped": ToolSwitch.ALL_WRITES in off,
        "pilots": Pilot.objects.filter(scope.filter_on("department")).select_related("department"),
        "tools_on": [
            one for one in tools.values() if one.name not in off and (not one.system or one.system.name in connected)
        ],
        "tools_off": sorted(off - {ToolSwitch.ALL_WRITES}),
    }
    return render_page(request, "switches", _("Stop switches"), context)
