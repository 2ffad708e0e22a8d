from knowledge.models.content import Chunk, Collection, Document, GlossaryEntry, Partition, SearchInspector, Source
from knowledge.models.indexes import EmbeddingSpace, PostingBlock, Window
from knowledge.models.requests import InferenceRequest

__all__ = [
    "Chunk",
    "Collection",
    "Document",
    "EmbeddingSpace",
    "GlossaryEntry",
    "InferenceRequest",
    "Partition",
    "PostingBlock",
    "SearchInspector",
    "Source",
    "Window",
]
