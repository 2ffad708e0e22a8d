"""The page that explains why a person has, or lacks, a tool, a field or a document."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.chain import record
from common.translation.sentences import translated
from insights.console.base import console_page, render_page
from insights.rollout.explain_access import Explainer, Explanation
from knowledge.models import Document
from permissions.directory.people import people_called
from permissions.models import DataDomain, User
from tools.catalogue.registry import working_tools

DOCUMENTS_EXPLAINED = 5


class Question(forms.Form):
    person = forms.CharField(label=gettext_lazy("Person"), max_length=254, widget=forms.TextInput({"list": "people"}))
    tool = forms.ChoiceField(label=gettext_lazy("Tool"), required=False)
    field = forms.ChoiceField(label=gettext_lazy("Sensitive field"), required=False)
    document = forms.CharField(label=gettext_lazy("Part of a document's file name"), required=False, max_length=200)

    def __init__(self, asked: Any) -> None:
        super().__init__(asked, label_suffix="")
        self.tools = working_tools()
        sensitive = [f"{one.name}.{name}" for one in DataDomain.objects.all() for name in one.sensitive_fields]
        fields: dict[str, Any] = self.fields
        fields["tool"].choices = [
            ("", "–"),
            *((name, f"{translated(one.title)} ({name})") for name, one in self.tools.items()),
        ]
        fields["field"].choices = [("", "–"), *((name, name) for name in sensitive)]

    def clean_person(self) -> User:
        name = self.cleaned_data["person"]
        found = list(User.objects.filter(username=name) or people_called(name)[:2])
        if len(found) != 1:
            raise forms.ValidationError(_("Give one person's username or full name."))
        return found[0]


@console_page()
def access(request: HttpRequest, user: User) -> HttpResponse:
    form, answers = Question(request.GET or None), dict[str, Explanation | None]()
    if form.is_valid():
        person, tool, field, name = (form.cleaned_data[key] for key in ("person", "tool", "field", "document"))
        explainer = Explainer(person)
        if tool:
            answers[tool] = explainer.tool(form.tools[tool])
        if field:
            answers[field] = explainer.field(*field.rsplit(".", 1))
        if name:
            named = Document.objects.filter(filename__icontains=name).select_related("collection", "partition")
            found = {
                f"{one.collection} / {one}": explainer.document(one)
                for one in named.order_by("filename")[:DOCUMENTS_EXPLAINED]
            }
            answers |= found if found else dict.fromkeys([name])
        answers = answers or {person.get_full_name(): explainer.overview()}
        record("access.explain", f"user:{person.pk}", {"about": list(answers)}, actor=user)
    people = User.objects.values_list("username", "name")[:200]
    return render_page(
        request, "access", _("Why can this person see this?"), {"form": form, "answers": answers, "people": people}
    )
