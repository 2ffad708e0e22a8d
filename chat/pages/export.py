"""A conversation as one HTML file. Markdown would let a viewer load an address that the model shaped."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from agents.models import Conversation
from agents.runtime.progress import Progress
from audit.chain import record
from chat.pages.decorators import page
from chat.pages.downloads import download
from chat.rendering.export import Exporter
from chat.rendering.markdown import AllowedLinks
from chat.rendering.partial_answer import answer_html
from chat.rendering.turns import trusted_urls
from permissions.models import User
from tools.results import attachments


@page()
def export(request: HttpRequest, user: User, conversation_id: UUID) -> HttpResponse:
    conversation = Conversation.objects.visible_to(user).get(pk=conversation_id)
    exporter, turns = Exporter(user), []
    for progress in Progress.of_all(list(conversation.tasks.filter(parent=None).order_by("created_at"))):
        task = progress.task
        links = tuple(f"#source-{task.pk}-{source.number}" for source in progress.sources.values())
        words, files = attachments.split(task.message)
        asked = [(question, step.reply) for step in progress.steps if (question := progress.question_of(step))]
        answer = answer_html(task.answer, AllowedLinks(links, trusted_urls(progress)))
        attached, steps = [exporter.file(one.reference, one.name) for one in files], exporter.steps_of(progress)
        turn = {"progress": progress, "words": words, "files": attached, "steps": steps}
        turns.append(turn | {"questions": asked, "answer": answer, "citations": exporter.citations_of(progress)})
    content = render_to_string("chat/export.html", {"conversation": conversation, "turns": turns})
    record("download", f"conversation:{conversation.pk}", {"bytes": len(content.encode())}, actor=user)
    return download(content, title=conversation.title, suffix=".html", kind="text/html")
