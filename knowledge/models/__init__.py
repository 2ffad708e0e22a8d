from knowledge.models.content import Chunk, Collection, Document, GlossaryEntry, Partition, SearchInspector, Source
from knowledge.models.indexes import EmbeddingSpace, PostingBlock, Window

__all__ = [
    "Chunk",
    "Collection",
    "Document",
    "EmbeddingSpace",
    "GlossaryEntry",
    "Partition",
    "PostingBlock",
    "SearchInspector",
    "Source",
    "Window",
]
