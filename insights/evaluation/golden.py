from insights.evaluation.retrieval import Case
from insights.models import GoldenQuestion
from knowledge.models import Chunk


def contains_phrase(text: str, phrase: str) -> bool:
    return "".join(phrase.casefold().split()) in "".join(text.casefold().split())


def case_of(golden: GoldenQuestion) -> Case:
    """The question is put to everything that its collection's owner can see, as an employee's would be."""

    def key(chunk: Chunk) -> int | str:
        in_file = (chunk.document.collection_id, chunk.document.filename) == (golden.collection_id, golden.filename)
        return "right" if in_file and contains_phrase(chunk.text, golden.phrase) else chunk.pk

    return Case(golden.question, golden.collection.owner, None, key, {"right": 1})
