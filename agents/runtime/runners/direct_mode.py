"""Direct mode answers a message with no model: with matching passages, and matching actions as forms."""

from django.utils.translation import gettext as _

from agents.models import Step
from agents.models.commands import RequestedCall
from agents.prompt.ranking import best_first
from agents.prompt.toolset import in_scenario, readers_for
from agents.runtime.runners.base import Runner
from agents.runtime.runners.wording import escaped, outcome_in_words, quoted
from agents.runtime.steering_tools import routes_for
from agents.streaming.answer import paragraphs
from common.translation.sentences import translated
from permissions.directory.names import start_of
from permissions.rights import rights_of
from tools.catalogue.registry import offers_before_switches, offers_to
from tools.plugin import Tool
from tools.results import attachments

PASSAGES_SHOWN = 4
FORMS_OFFERED = 3


def direct_step(runner: Runner[None]) -> Step:
    """The first step searches, and the second shows what was found. Nothing here guesses what was meant."""
    task, progress, rights = runner.task, runner.progress, rights_of(runner.lease.user)
    words, files = attachments.split(task.message)
    # A search that is switched off is called too, so that the gateway says that it is.
    searches = [offer.tool for offer in offers_before_switches(rights).values() if offer.tool.answers_questions]
    if words and searches and not progress.steps:
        return Step(requests=[RequestedCall.of(tool.name, {"query": _as_query(words, tool)}) for tool in searches])

    tools = in_scenario({name: offer.tool for name, offer in offers_to(rights).items()}, task.scenario, task.message)
    fitting = [tools[name] for name in readers_for(tools, task.message)] or tools.values()
    about = " ".join([words, *(file.name for file in files)])
    forms = best_first([tool for tool in fitting if tool not in searches], about)[:FORMS_OFFERED]
    runner.offer_forms(forms)
    sources = progress.passages[:PASSAGES_SHOWN]
    texts = [_("WorkMate is in direct mode, with no chat model to write an answer.")]
    texts += [outcome_in_words(call) for call in progress.calls if call.error]
    if sources:
        found = _("These passages match best, and actions follow them.") if forms else _("These passages match best.")
        texts[0] += f" {found}"
    elif words and not any(call.error for call in progress.calls):
        texts[0] += " " + _("Nothing relevant is in the documents that are shared with you.")
        texts.append(_("If no action below fits: %s") % escaped(translated(routes_for("")[-1])))
    runner.answer.write(paragraphs([*texts, *map(quoted, sources)]))
    return Step()


def _as_query(message: str, tool: Tool) -> str:
    return start_of(message, tool.schema["properties"]["query"].get("maxLength", len(message)))
