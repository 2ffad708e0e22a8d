import math
import mimetypes
from pathlib import PurePosixPath

import httpx2
from pydantic import BaseModel, Field, field_validator

from common.translation.messages import Message
from tools.plugin import Arguments, Context, Evidence, File, Preview, Result, ToolError, WebAddress, tool, web
from tools.plugin.cutting import Cutter

PART_CHARACTERS = 6000
TITLE_CHARACTERS = 200
MAX_PAGE_MEGABYTES = 5
HEADERS = {"User-Agent": "WorkMate", "Accept": "text/html,*/*;q=0.5"}


class PageQuery(Arguments):
    url: WebAddress = Field(description="The address, exactly as the person or a result gave it.")
    part: int = Field(1, ge=1, le=1000, description="A long page comes in parts.")

    @field_validator("url")
    @classmethod
    def has_a_host_and_no_login(cls, url: str) -> str:
        try:
            parsed = httpx2.URL(url)
        except (httpx2.InvalidURL, UnicodeError):
            parsed = httpx2.URL()
        if not parsed.host or parsed.userinfo or not 0 <= (parsed.port or 0) < 2**16:
            raise ValueError(Message("give a web address with a host and no login"))
        return url


class Page(BaseModel):
    title: str = ""
    parts: int | None = None


def preview_fetch(arguments: PageQuery, context: Context) -> Preview:
    host = httpx2.URL(arguments.url).raw_host.decode()
    web.refuse_plainly_private(host)
    return Preview(
        action=Message("Fetch a page from {host}", host=host),
        affects=["That site sees the whole address. The model wrote it, so check that it gives nothing away."],
        reversible=False,
    )


def _fetch(url: str) -> httpx2.Response:
    way = Message("Check the address, or look for the information elsewhere.")
    try:
        answer = web.get_public(url, HEADERS)
    except (httpx2.TooManyRedirects, httpx2.InvalidURL) as error:
        raise ToolError("upstream", "The site's redirects lead nowhere.", way_forward=way) from error
    if answer.status_code in (401, 403):
        raise ToolError.permission("The site wants a sign-in, or turns programs away.", way)
    if answer.status_code in (404, 410):
        raise ToolError("not_found", "The site has no such page.", way_forward=way)
    return answer.raise_for_status()


def _main_text(answer: httpx2.Response, kind: str) -> tuple[str, str]:
    import trafilatura

    if len(answer.content) > MAX_PAGE_MEGABYTES * 2**20:
        message = Message("The page is larger than {size} MB.", size=MAX_PAGE_MEGABYTES)
        raise ToolError("upstream", message, way_forward="Look for a shorter page.")
    if "html" not in kind:
        return "", answer.text
    if (tree := trafilatura.load_html(answer.text if answer.charset_encoding else answer.content)) is None:
        return "", ""
    title = " ".join((tree.findtext(".//title") or "").split())
    text = trafilatura.extract(
        tree, url=str(answer.url), output_format="markdown", include_links=True, include_comments=False, fast=True
    )
    return title, text or ""


@tool(
    title="Read a web page",
    use_when="someone gives a web address, or a search result needs reading in full.",
    not_for="company documents (read_document).",
    cannot="sign in, run scripts, submit forms, or reach private and internal addresses.",
    aliases=("open this link", "summarise this url", "打开链接", "读取网页", "网页内容"),
    group="web",
    version=1,
    label="web.read",
    effect="read",
    sends_out="url",
    preview=preview_fetch,
    public=True,
    outside=True,
    if_empty="The page has no main text. It may need a browser to show any.",
)
def parse_webpage(arguments: PageQuery, context: Context) -> Result[Page]:
    """Fetches a public web page and gives its main text, without menus or advertisements."""
    answer = _fetch(arguments.url)
    kind = answer.headers.get("Content-Type", "text/html").partition(";")[0].strip().lower()
    if not kind.startswith("text/") and not kind.endswith(("json", "xml")):
        path = PurePosixPath(answer.url.path)
        name = (path.stem or "download") + (mimetypes.guess_extension(kind) or path.suffix).replace(".bin", path.suffix)
        way = Message("This is a file, not a page. Read it by its reference.")
        return Result(Page(title=name), files=(File(name, answer.content),), next_actions=(way,))

    title, text = _main_text(answer, kind)
    if not text.strip():
        return Result(Page())
    part, parts = arguments.part, math.ceil(len(text) / PART_CHARACTERS)
    if part > parts:
        raise ToolError.argument("The last part of this page is {part}.", part=parts)
    cutter = Cutter(context)
    title = cutter.start_of(title, TITLE_CHARACTERS)
    passage = cutter.between(text, (part - 1) * PART_CHARACTERS, part * PART_CHARACTERS)
    source = Evidence(id=f"{answer.url} {part}", title=title or answer.url.host, location=str(answer.url), text=passage)
    hint = Message("This is part {part} of {parts}. Ask for the next if need be.", part=part, parts=parts)
    more = (hint,) if part < parts else ()
    return Result(Page(title=title, parts=parts), evidence=(source,), truncated=bool(more), next_actions=more)
