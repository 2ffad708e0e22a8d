import pytest
from django.core.files.base import ContentFile

from knowledge import library, sharing
from knowledge.indexing import indexer
from knowledge.search.hybrid import search


@pytest.fixture
def make_collection(stack, db, make_user):
    """A private collection. `add` indexes a text in this process, so it is rolled back with the test."""

    class OwnCollection:
        def __init__(self):
            self.owner = make_user(labels=["knowledge.search"])
            self.collection = sharing.create_collection("Shelf", owner=self.owner, acting_user=None)

        def put(self, name, text, **about):
            return library.add_document(
                self.collection, ContentFile(text.encode()), library.FileInfo(name, name, **about), acting_user=None
            ).document

        def found(self, query, user=None, **filters):
            hits = search(query, acting_user=user or self.owner, collection=self.collection.pk, **filters).hits
            return [hit.chunk.text for hit in hits]

        def add(self, **texts):
            documents = [self.put(f"{name}.md", text) for name, text in texts.items()]
            while indexer.index_next_batch():
                pass
            return documents

    return OwnCollection
