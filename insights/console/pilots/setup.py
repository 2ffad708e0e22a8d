"""The set-up checklist, and invitations."""

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from insights.console.base import console_page, download, render_page
from insights.rollout.checklist import checklist
from permissions.models import User
from permissions.sign_in.invitations import awaiting_a_password, invitations


@console_page()
def setup(request: HttpRequest, user: User) -> HttpResponse:
    if "invitations" in request.POST:
        return invitation_file(request, User.objects.all(), user)
    items = checklist(is_live=request.method == "POST", acting_user=user)
    context = {"items": items, "is_live": request.method == "POST", "can_invite": awaiting_a_password().exists()}
    return render_page(request, "setup", _("Set-up checklist"), context)


def invitation_file(request: HttpRequest, people: QuerySet[User], user: User) -> HttpResponse:
    site = settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
    links = invitations(people, acting_user=user).items()
    rows = [[one.username, one.name, one.email, str(one.department or ""), site + path] for one, path in links]
    return download(
        "invitations.csv", [[_("Username"), _("Full name"), _("Mail address"), _("Department"), _("Link")], *rows]
    )
