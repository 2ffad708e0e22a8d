"""The rows of both indexes. `knowledge.indexing.index` keeps them in step with chunks, without foreign key checks."""

from typing import Any

from django.db import models
from pgvector.django import HalfVectorField

from knowledge.models.content import Chunk, Partition

_UNCHECKED: dict[str, Any] = {"on_delete": models.DO_NOTHING, "db_constraint": False, "related_name": "+"}


class EmbeddingSpace(models.Model):
    """The vectors of one embedding model. Search uses the active one, while another is being filled."""

    model = models.CharField(max_length=300, unique=True)
    dimensions = models.PositiveIntegerField()
    unrelated = models.FloatField(help_text="The cosine that this model typically gives to unrelated texts.")
    active = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["active"], condition=models.Q(active=True), name="one_active_space")
        ]

    def __str__(self) -> str:
        return self.model


class Window(models.Model):
    """The vector of a stretch of a chunk that is short enough for the reranker to read quickly."""

    chunk = models.ForeignKey(Chunk, **_UNCHECKED)
    number = models.PositiveSmallIntegerField(help_text="Which of the chunk's spans it is.")
    partition = models.ForeignKey(Partition, **_UNCHECKED)
    space = models.ForeignKey(EmbeddingSpace, db_index=False, **_UNCHECKED)
    embedding = HalfVectorField()

    def __str__(self) -> str:
        return f"Window {self.number} of chunk {self.chunk_id}"


class PostingBlock(models.Model):
    """Where one term occurs within one run of chunk ids, packed as `keyword_index.POSTING`."""

    pk = models.CompositePrimaryKey("term", "partition", "block")
    term = models.TextField(db_collation="C")
    partition = models.ForeignKey(Partition, db_index=False, **_UNCHECKED)
    block = models.BigIntegerField()
    postings = models.BinaryField()

    def __str__(self) -> str:
        return self.term
