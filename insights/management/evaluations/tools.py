"""Scores the shortlist of tools, and the validation of arguments, on the BFCL data set."""

import statistics
import time
from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from django.core.management import CommandError
from django.core.management.base import OutputWrapper
from jsonschema import Draft202012Validator
from tqdm import tqdm

from agents.llm.base import BYTES_PER_TOKEN
from agents.models.setup import PROMPT_TOKENS
from agents.prompt import ranking, toolset
from agents.prompt.builder import TOOLS_SHARE, declarations
from agents.prompt.shrinking import as_json
from insights.evaluation.bfcl import Request, read_bfcl
from knowledge.inference.client import InferenceUnavailable
from tools.catalogue.registry import Offer
from tools.gateway.arguments import validation
from tools.plugin import ToolError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="holds BFCL_*.json, and the same names in possible_answer/")


def run(out: OutputWrapper, *, folder: Path, **_: Any) -> None:
    try:
        tools, requests = read_bfcl(folder)
        ranking.prepare(list(map(ranking.entry_of, tools.values())), bulk=True)
    except (OSError, ValueError, KeyError) as error:
        raise CommandError(f"{folder} is not in the BFCL layout: {error!r}") from None
    except InferenceUnavailable as error:
        raise CommandError(error) from None
    if not requests:
        raise CommandError(f"{folder} has no BFCL request with an answer.")

    found, sizes, milliseconds = defaultdict(list), [], []
    for request in tqdm(requests, desc="Choosing", unit="request", leave=False, disable=None):
        started = time.perf_counter()
        offers = [Offer(tools[name]) for name in toolset.first_choice(tools, request.text)]
        sent = declarations(offers, int(PROMPT_TOKENS * BYTES_PER_TOKEN * TOOLS_SHARE))
        milliseconds.append((time.perf_counter() - started) * 1000)
        sizes.append(len(as_json(sent)))
        for part in ("all", request.id.rpartition("_")[0]):
            found[part].append(any(one["name"] in request.namesakes for one in sent))
    whole = len(as_json([Offer(tool).declaration for tool in tools.values()]))
    out.write(f"{len(tools):,} tools registered at once")
    for part, hits in found.items():
        out.write(f"Right one in the shortlist, {part}: {sum(hits)} of {len(hits)} ({statistics.mean(hits):.1%})")
    out.write(
        f"Tool text sent: {statistics.mean(sizes) / whole:.1%} of all on average, {max(sizes) / whole:.1%} at most"
    )
    out.write(f"Median time to choose: {statistics.median(milliseconds):.0f} ms")
    _validate(out, requests)


def _validate(out: OutputWrapper, requests: list[Request]) -> None:
    valid, refused, contradicted = 0, {}, {}
    for request in requests:
        for answer in request.answers:
            if problem := next(Draft202012Validator(request.tool.schema).iter_errors(answer), None):
                contradicted[request.id] = f"{'.'.join(map(str, problem.path))} {problem.message}".strip()
                continue
            valid += 1
            try:
                validation.validate(request.tool, validation.normalise(answer, request.tool.schema, ZoneInfo("UTC")))
            except ToolError as error:
                refused[f"{request.id} {as_json(answer)}"] = str(error)
    out.write(f"Valid answers refused: {len(refused)} of {valid}")
    for what, why in refused.items():
        out.write(f"  {what}: {why}")
    out.write(f"Requests with an answer that its own schema contradicts: {len(contradicted)}")
    for what, why in contradicted.items():
        out.write(f"  {what}: {why[:120]}")
