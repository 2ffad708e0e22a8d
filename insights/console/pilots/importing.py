"""Importing people."""

from collections import Counter
from dataclasses import astuple

from django import forms
from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from insights.console.base import console_page, download, render_page
from insights.people_import.importing import Plan, apply_plan
from insights.people_import.reading import MAX_MEGABYTES, Entry, PeopleFile, read_people_file
from permissions.models import Provider, Role, User
from permissions.sign_in.accounts import EMPLOYEE

ROWS_SHOWN = 200
PREVIEW_LASTS_SECONDS = 3600
_IN_ORDER = ("problem", "changed", "new", "same")


class PeopleForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("CSV or XLSX file"),
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.xlsx,.xls", "required": True}),
    )
    roles = forms.ModelMultipleChoiceField(
        Role.objects.all(),
        label=gettext_lazy("Roles for everyone in it"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    previewed = forms.CharField(required=False, widget=forms.HiddenInput)


@console_page()
def import_people(request: HttpRequest, user: User) -> HttpResponse:
    if "example" in request.GET:
        example = ["mei.lin", "林梅", "mei.lin@example.com", "Finance / Payables", ""]
        return download("people.csv", [["username", "name", "email", "department", "roles"], example])
    form = PeopleForm(
        request.POST or None, request.FILES or None, initial={"roles": Role.objects.filter(name=EMPLOYEE)}
    )
    if not form.is_valid():
        return render_page(
            request,
            "import_people",
            _("Import people"),
            {"form": form, "has_provider": Provider.objects.filter(Provider.usable()).exists()},
        )
    file, roles, salt = form.cleaned_data["file"], list(form.cleaned_data["roles"]), f"people {user.pk}"
    if file:
        people_file, digest = read_people_file(file.read(MAX_MEGABYTES * 2**20 + 1), file.name), ""
    else:
        try:
            kept, digest = signing.loads(form.cleaned_data["previewed"], salt=salt, max_age=PREVIEW_LASTS_SECONDS)
        except signing.BadSignature:
            raise forms.ValidationError(_("Choose the file again.")) from None
        rows, notes, left_out = kept
        people_file = PeopleFile([Entry(*row) for row in rows], notes, left_out)
    plan = Plan(people_file.entries, roles)
    if digest == plan.digest:
        new = apply_plan(plan, acting_user=user)
        messages.success(request, _("The file is imported. New accounts: %d.") % len(new))
        return redirect("console:setup")
    if digest:
        messages.warning(request, _("Some of these people were changed after the preview. Check it, and import again."))
    context = {
        "plan": plan,
        "counts": dict(Counter(one.kind for one in plan.changes)),
        "changes": sorted(plan.changes, key=lambda one: _IN_ORDER.index(one.kind))[:ROWS_SHOWN],
        "notes": people_file.notes,
        "left_out": people_file.left_out,
        "roles": roles,
        "previewed": signing.dumps([astuple(people_file), plan.digest], salt=salt, compress=True),
    }
    return render_page(request, "import_preview", _("Import people"), context)
