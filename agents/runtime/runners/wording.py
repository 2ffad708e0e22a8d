"""Markdown for the answers that WorkMate writes itself, with no model."""

import re

from django.utils.translation import gettext as _

from agents.grounding.citation_marks import WIDE_BRACKET, with_marks_escaped
from agents.grounding.citations import Source
from common.translation.sentences import translated
from tools.catalogue.registry import title_of
from tools.models import Call


def escaped(text: str) -> str:
    return re.sub(r"【(?=\d)", WIDE_BRACKET, re.sub(r"([\\`*_\[\]<])", r"\\\1", text))


def quoted(source: Source) -> str:
    quote = with_marks_escaped("\n".join(f"> {line}" for line in source.text.splitlines()))
    return f"**{escaped(source.title)}** [{source.number}]\n\n{quote}"


def outcome_in_words(call: Call) -> str:
    result = call.envelope
    if call.error:
        way_forward = [] if call.status == Call.Status.REJECTED else result["next_actions"][:1]
        words = " ".join(map(translated, [call.error["message"], *way_forward]))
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
