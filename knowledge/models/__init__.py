from knowledge.models.content import Chunk, Collection, Document, GlossaryEntry, Partition, SearchInspector, Source
from knowledge.models.indexes import EmbeddingSpace, PostingBlock, Window
from knowledge.models.requests import InferenceRequest
from knowledge.models.versions import EarlierVersion

__all__ = [
    "Chunk",
    "Collection",
    "Document",
    "EarlierVersion",
    "EmbeddingSpace",
    "GlossaryEntry",
    "InferenceRequest",
    "Partition",
    "PostingBlock",
    "SearchInspector",
    "Source",
    "Window",
]
