"""Steps that need no model: a form or slash command, and direct mode."""

import re
from typing import Any

from django.utils.translation import gettext as _

from agents.grounding.citation_marks import WIDE_BRACKET, with_marks_escaped
from agents.grounding.citations import Source
from agents.models import Step
from agents.prompt.ranking import best_first
from agents.prompt.toolset import in_scenario, readers_for
from agents.runtime.errors import require_done
from agents.runtime.lease import Lease
from agents.runtime.own_tools import routes_for
from agents.runtime.progress import Progress
from agents.streaming.answer_stream import AnswerStream, joined
from common.translation.sentences import label, translated
from permissions.directory.names import start_of
from permissions.rights import Rights, rights_of
from tools.catalogue.registry import offer_to, offers_before_switches, offers_to, title_of
from tools.models import Call
from tools.plugin import Tool
from tools.plugin.inputs import KIND
from tools.results import attachments

PASSAGES_SHOWN = 4
FORMS_OFFERED = 3


def command_turn(lease: Lease, command: dict[str, Any], progress: Progress, stream: AnswerStream) -> Step:
    name, is_typed = command["tool"], progress.task.message.startswith("/")
    typed = offer_to(lease.user, name) if is_typed and not progress.steps else None
    if typed and (missing := [one for one in typed.schema.get("required", ()) if one not in command["arguments"]]):
        offer_forms(lease, [typed.tool])
        stream.write(escaped(_("Still needed: %s.") % ", ".join(map(label, missing))))
        return Step()
    if command.get("is_form"):
        offer_forms(lease, [offer.tool] if (offer := offer_to(lease.user, name)) else [])
        return Step()
    if not progress.steps:
        return Step(requests=[request_for(name, command["arguments"])])
    [call] = progress.calls
    if subtask := progress.subtasks.get(call.pk):
        require_done(subtask.task)
        return Step()
    is_worth_changing = call.status == Call.Status.FAILED or call.envelope["status"] == "empty"
    if is_worth_changing and progress.task.can_be_retried and (offer := offer_to(lease.user, name)):
        offer_forms(lease, [offer.tool] if offer.schema["properties"] else [])
    if call.effect == "draft" and not call.error:
        offer_forms(lease, _submitting(call, rights_of(lease.user)))
    stream.write(joined([_in_words(call), *map(_quoted, progress.passages)]))
    return Step()


def _submitting(draft: Call, rights: Rights) -> list[Tool]:
    """The writes that take a draft from this tool's group."""
    tools = {name: offer.tool for name, offer in offers_to(rights).items()}
    group = tools[draft.tool].group if draft.tool in tools else None
    return [
        tool
        for tool in tools.values()
        if (tool.effect, tool.group) == ("write", group)
        and any(argument.get(KIND) == "result" for argument in tool.schema["properties"].values())
    ]


def offer_forms(lease: Lease, tools: list[Tool]) -> None:
    with lease.fenced() as task:
        task.offers = [tool.name for tool in tools]
        task.save(update_fields=["offers"])


def direct_turn(lease: Lease, progress: Progress, stream: AnswerStream) -> Step:
    """Passages for the question, and the best-matching actions as forms. Nothing here guesses what was meant."""
    task = progress.task
    words, files = attachments.split(task.message)
    own = {name: offer.tool for name, offer in offers_to(rights_of(lease.user)).items()}
    tools = in_scenario(own, task.scenario, task.message)
    # One that is switched off is asked too, so that the gateway says so.
    held = offers_before_switches(rights_of(lease.user)).values()
    lookups = [offer.tool for offer in held if offer.tool.answers_questions]
    if words and lookups and not progress.steps:
        return Step(requests=[request_for(tool.name, {"query": _fitted(words, tool)}) for tool in lookups])

    fitting = [tools[name] for name in readers_for(tools, task.message)] or tools.values()
    about = " ".join([words, *(file.name for file in files)])
    offers = best_first([tool for tool in fitting if tool not in lookups], about)[:FORMS_OFFERED]
    offer_forms(lease, offers)
    sources = progress.passages[:PASSAGES_SHOWN]
    paragraphs = [_("WorkMate is in direct mode, with no chat model to write an answer.")]
    paragraphs += [_in_words(call) for call in progress.calls if call.error]
    if sources:
        found = _("These passages match best, and actions follow them.") if offers else _("These passages match best.")
        paragraphs[0] += f" {found}"
    elif words and not any(call.error for call in progress.calls):
        paragraphs[0] += " " + _("Nothing relevant is in the documents that are shared with you.")
        paragraphs.append(_("If no action below fits: %s") % escaped(translated(routes_for("")[-1])))
    stream.write(joined([*paragraphs, *map(_quoted, sources)]))
    return Step()


def _quoted(source: Source) -> str:
    quote = with_marks_escaped("\n".join(f"> {line}" for line in source.text.splitlines()))
    return f"**{escaped(source.title)}** [{source.number}]\n\n{quote}"


def request_for(tool: str, arguments: Any) -> dict[str, Any]:
    return {"id": tool, "name": tool, "arguments": arguments}


def _fitted(message: str, tool: Tool) -> str:
    return start_of(message, tool.schema["properties"]["query"].get("maxLength", len(message)))


def escaped(text: str) -> str:
    return re.sub(r"【(?=\d)", WIDE_BRACKET, re.sub(r"([\\`*_\[\]<])", r"\\\1", text))


def _in_words(call: Call) -> str:
    result = call.envelope
    if call.error:
        said = [call.error["message"], *result["next_actions"][: call.status != Call.Status.REJECTED]]
        words = " ".join(map(translated, said))
    elif call.not_done:
        words = " ".join([_("only partly done."), *map(translated, call.not_done)])
    elif "write" in result:
        words = f"{_('done.')} {result['write']['object']}"
    else:
        is_unsent = call.effect == "draft" and "files" not in result
        done = _("drafted, and not yet sent or submitted.") if is_unsent else _("done.")
        outcome = [done] if result["status"] == "ok" else []
        # What to do next with a draft or a sample is worded for a model. The page has buttons for it.
        advice = () if call.effect == "draft" or "counts" in result else result["next_actions"]
        words = " ".join([*outcome, *map(translated, advice)])
    return escaped(_("%(tool)s: %(outcome)s") % {"tool": translated(title_of(call)), "outcome": words.strip()})
