from pydantic import BaseModel, Field

from knowledge.inference.client import InferenceUnavailable
from knowledge.search.hybrid import MAX_QUERY_CHARACTERS, Hit, search
from tools.builtin.documents.citations import cited
from tools.plugin import Arguments, Context, Evidence, Result, ToolError, tool
from tools.plugin.cutting import Cutter

PASSAGES = 5


class Question(Arguments):
    query: str = Field(
        max_length=MAX_QUERY_CHARACTERS,
        description="A question that stands on its own, in English or Chinese.",
        examples=["How many days of annual leave do I get?"],
    )


class Found(BaseModel):
    passages: int | None


@tool(
    title="Search company knowledge",
    suggestion="How many days of leave can I carry over to next year?",
    use_when="someone asks about a company rule, policy, process or document.",
    cannot="search the web, or look up live records such as orders and tickets.",
    aliases=("policy", "handbook", "制度", "规定", "知识库"),
    group="knowledge",
    version=1,
    label="knowledge.search",
    effect="read",
    answers_questions=True,
    if_empty="Nothing relevant is in the documents that are shared with you. Other words may find it.",
)
def search_knowledge(arguments: Question, context: Context) -> Result[Found]:
    """Finds the passages in company documents that best answer a question."""
    # A query that a model wrote stands on its own. The person's own words may lean on what they asked before.
    *earlier, latest = context.messages() or [""]
    history = earlier if arguments.query == latest else []
    try:
        within = context.rights.only_collections
        hits = search(arguments.query, acting_user=context.user, within=within, top_k=PASSAGES, history=history).hits
    except InferenceUnavailable as error:
        raise ToolError("upstream", str(error), way_forward="Try again in a minute.", retryable=True) from error
    cutter = Cutter(context)
    return Result(
        Found(passages=len(hits) or None),
        evidence=tuple(_evidence(hit, cutter) for hit in hits),
        documents=[hit.chunk.document_id for hit in hits],
    )


def _evidence(hit: Hit, cutter: Cutter) -> Evidence:
    chunk, name = hit.chunk, hit.chunk.document.filename
    return cited(f"chunk:{chunk.pk}", chunk.text, name=name, heading=chunk.heading, page=chunk.page, cutter=cutter)
