import random

import numpy as np
import pytest
from rank_bm25 import BM25Okapi

from knowledge import library
from knowledge.indexing import index, indexer, keyword_index, vector_index
from knowledge.indexing.chunking import NewChunk
from knowledge.models import Chunk, Document, PostingBlock
from knowledge.search.hybrid import search


def fill(mine, texts, vectors):
    """Indexes chunks with vectors of the test's own choosing."""
    document = mine.put(f"{random.random()}.md", "")
    Document.objects.filter(pk=document.pk).update(status="ready")
    cuts = [
        NewChunk("", None, text, [(0, len(text))], vector[None]) for text, vector in zip(texts, vectors, strict=True)
    ]
    index.add(vector_index.active_space(), {document: cuts})
    return document


def unit_vectors(count, seed):
    vectors = np.random.default_rng(seed).normal(size=(count, 384))
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def partitions_of(mine):
    return list(mine.collection.partitions.all())


def test_keyword_scores_equal_the_reference_after_additions_and_removals(make_collection):
    mine, chance = make_collection(), random.Random(1)
    words = ["apple", "birch", "cedar", "dune", "elm", "fern", "grove", "heath"]

    def texts(count):
        return [" ".join(chance.choices(words, range(1, 9), k=chance.randint(1, 12))) for _ in range(count)]

    documents = [fill(mine, texts(400), unit_vectors(400, seed)) for seed in range(3)]
    fill(make_collection(), texts(50), unit_vectors(50, 9))  # Someone else's, which must shift no score.
    library.delete_documents([documents[1]], acting_user=None)

    chunks = list(Chunk.objects.filter(document__collection=mine.collection))
    reference = BM25Okapi([chunk.terms.split() for chunk in chunks], k1=keyword_index.K1, b=keyword_index.B)
    # Its own idf goes negative for common words, so it is given Lucene's.
    for term in reference.idf:
        holding = sum(term in counts for counts in reference.doc_freqs)
        reference.idf[term] = np.log(1 + (len(chunks) - holding + 0.5) / (holding + 0.5))
    query = ["birch", "heath", "birch", "absent"]
    matches = keyword_index.match(set(query), partitions_of(mine))
    scores = matches.bm25(query)[matches.chunk_ids.searchsorted([chunk.pk for chunk in chunks])]
    assert scores == pytest.approx(reference.get_scores(query), rel=1e-5)

    library.delete_documents(documents[::2], acting_user=None)
    assert not PostingBlock.objects.filter(partition__collection=mine.collection).exists()


@pytest.mark.parametrize("exact_up_to", [5000, 0], ids=["exact", "approximate first"])
def test_someone_who_may_see_one_chunk_in_a_hundred_gets_their_own_ten_best(make_collection, monkeypatch, exact_up_to):
    monkeypatch.setattr(vector_index, "EXACT_UP_TO_CHUNKS", exact_up_to)
    mine, vectors, [query] = make_collection(), unit_vectors(50, 1), unit_vectors(1, 3)
    fill(make_collection(), ["shared word"] * 4950, unit_vectors(4950, 2))
    ids = list(fill(mine, ["shared word"] * 50, vectors).chunks.order_by("position").values_list("pk", flat=True))
    nearest = vector_index.nearest(vector_index.active_space(), query, partitions_of(mine), None, 10)
    assert set(nearest) == {ids[place] for place in np.argsort(-vectors @ query)[:10]}
    hits = search("shared word", acting_user=mine.owner, collection=mine.collection.pk).hits
    assert len(hits) == 10
    assert {hit.chunk.pk for hit in hits} <= set(ids)


def test_a_file_that_keeps_killing_the_indexer_fails_alone(make_collection, monkeypatch):
    mine, real_parse = make_collection(), indexer.parse

    def parse(data, filename):
        if filename == "poison.md":
            raise SystemExit
        return real_parse(data, filename)

    monkeypatch.setattr(indexer, "parse", parse)
    for name in ("a.md", "poison.md", "z.md"):
        mine.put(name, "Some words.")
    for _ in range(indexer.MAX_ATTEMPTS):
        with pytest.raises(SystemExit):
            mine.add()
        indexer.sweep()
    mine.add()
    states = dict(mine.collection.documents.values_list("filename", "status"))
    assert states == {"a.md": "ready", "poison.md": "failed", "z.md": "ready"}


def test_a_file_that_is_replaced_while_it_is_indexed_ends_with_its_new_text(make_collection, monkeypatch):
    mine, real_parse = make_collection(), indexer.parse

    def parse(data, filename):
        mine.put("a.md", "New words.")
        return real_parse(data, filename)

    monkeypatch.setattr(indexer, "parse", parse)
    [document] = mine.add(a="Old words.")
    assert [chunk.text for chunk in document.chunks.all()] == ["New words."]
