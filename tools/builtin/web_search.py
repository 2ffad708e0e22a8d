import html
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, zip_longest
from typing import Annotated, Literal
from urllib.parse import parse_qsl, urlsplit

from pydantic import AliasChoices, BaseModel, Field

from common.translation.messages import Message
from tools.plugin import (
    Access,
    Aliases,
    Arguments,
    Context,
    Evidence,
    Link,
    Options,
    Result,
    SignIn,
    System,
    ToolError,
    tool,
)
from tools.plugin.cutting import Cutter

LISTED = 8
TITLE_CHARACTERS, SNIPPET_CHARACTERS = 200, 500
_TRACKING = re.compile(r"utm_.*|gclid|fbclid|spm")


class WebQuery(Arguments):
    query: str = Field(max_length=400, description="A few words. They leave the company, so include nothing private.")
    within: Annotated[
        Literal["day", "month", "year"] | None, Aliases(day=["today", "今天"], month=["本月"], year=["今年"])
    ] = Field(None, description="Only pages from the past day, month or year.")


class Hit(BaseModel):
    url: str
    title: str = ""
    snippet: str | None = Field("", validation_alias=AliasChoices("content", "description"))


class Hits(BaseModel):
    results: list[Hit]
    unresponsive_engines: list[object] = []


class BraveAnswer(BaseModel):
    type: Literal["search"]
    web: Hits = Hits(results=[])  # Left out when nothing is found.


class SearchOptions(Options):
    service: Literal["SearXNG", "Brave"] = Field(
        "SearXNG", description="SearXNG must allow the json format. Brave is at https://api.search.brave.com/."
    )


def _ask(link: Link, asked: WebQuery) -> list[Hit]:
    if link.options == SearchOptions(service="Brave"):
        query = {"q": " ".join(asked.query.split()[:50]), "text_decorations": "false", "result_filter": "web"}
        query |= {"freshness": f"p{asked.within[0]}"} if asked.within else {}
        brave = link.client({"X-Subscription-Token": link.secret, "Accept": "application/json"})
        answer = brave.get("res/v1/web/search", params=query).raise_for_status()
        return BraveAnswer.model_validate_json(answer.content).web.results
    # To SearXNG, a word that starts with one of these signs is a command.
    query = {"q": re.sub(r"(?<!\S)[!:<]+", "", asked.query), "format": "json"}
    answer = link.http.get("search", params=query | ({"time_range": asked.within} if asked.within else {}))
    if answer.status_code == 403:
        raise ToolError.permission("SearXNG refused.", "An administrator must add json to its search formats.")
    hits = Hits.model_validate_json(answer.raise_for_status().content)
    if hits.unresponsive_engines and not hits.results:
        raise ToolError.upstream("The search engines behind SearXNG did not answer.", retryable=True)
    return hits.results


def _probe(context: Context) -> Access:
    _ask(context.link, WebQuery(query="weather"))
    return Access(can_read=True)


WEB_SEARCH = System(
    name="web-search",
    title="Web search",
    address_example="https://searxng.example.com/",
    sign_ins=(SignIn.NONE, SignIn.TOKEN, SignIn.PASSWORD),
    options=SearchOptions,
    probe=_probe,
)


class Found(BaseModel):
    pages: int | None


def _page_behind(url: str) -> tuple[object, ...]:
    parts = urlsplit(url)
    query = sorted(pair for pair in parse_qsl(parts.query) if not _TRACKING.fullmatch(pair[0]))
    return parts.netloc.lower().removeprefix("www."), parts.path.rstrip("/"), *query


@tool(
    title="Search the web",
    use_when="someone needs public, current information: news, prices, laws, other companies.",
    not_for="company rules (search_knowledge) or records.",
    cannot="read a whole page (parse_webpage).",
    aliases=("look it up online", "latest news", "上网搜索", "网页搜索", "最新消息"),
    group="web",
    version=1,
    label="web.search",
    effect="read",
    system=WEB_SEARCH,
    sends_out="query",
    public=True,
    outside=True,
    if_empty="The web search found nothing. Try fewer or other words.",
)
def search_web(arguments: WebQuery, context: Context) -> Result[Found]:
    """Finds public web pages, each with its address and a snippet."""
    with ThreadPoolExecutor() as pool:
        answers = {link.name: pool.submit(_ask, link, arguments) for link in context.links}
    failed = [name for name, answer in answers.items() if answer.exception()]
    rankings = [answer.result() for name, answer in answers.items() if name not in failed]
    if failed and not any(rankings):
        answers[failed[0]].result()

    pages: dict[tuple[object, ...], Evidence] = {}
    cutter = Cutter(context)
    for hit in chain.from_iterable(zip_longest(*rankings)):
        if hit and re.fullmatch(r"https?://[^\s\[\]]{1,1000}", hit.url):
            title = cutter.start_of(html.unescape(hit.title), TITLE_CHARACTERS)
            text = cutter.start_of(html.unescape(hit.snippet or ""), SNIPPET_CHARACTERS)
            pages.setdefault(_page_behind(hit.url), Evidence(id=hit.url, title=title, location=hit.url, text=text))
    evidence = tuple(pages.values())[:LISTED]
    missed = tuple(Message("{engine} did not answer, so its results are missing.", engine=name) for name in failed)
    return Result(Found(pages=len(evidence) or None), evidence=evidence, next_actions=missed)
