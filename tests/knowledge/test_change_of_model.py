import hashlib
import os

import pytest

from knowledge.indexing import reembedding, vector_index
from knowledge.inference import client as inference
from knowledge.models import EmbeddingSpace, Window
from knowledge.search.hybrid import search
from tests.support.servers import JsonHandler, serving


@pytest.fixture
def hosted(settings):
    """A hosted service with the present model, and a new one of another size that counts words."""
    own, old_model = inference._client(os.getpid()), settings.EMBEDDING_MODEL

    def counted(text):
        places = [hashlib.sha256(word.encode()).digest()[0] % 64 for word in text.lower().split()]
        return [places.count(place) for place in range(64)]

    class Service(JsonHandler):
        has_old_model = True

        def do_POST(self):
            body = self.body()
            if body["model"] == "new":
                self.answer(
                    {"data": [{"index": at, "embedding": counted(one)} for at, one in enumerate(body["input"])]}
                )
            elif body["model"] == old_model and not self.has_old_model:
                self.answer({}, 404)
            else:
                self.answer(own.post(self.path, json=body).json())

    with serving(Service) as settings.INFERENCE_URL:
        inference._client.cache_clear()
        yield Service
    inference._client.cache_clear()


def test_search_keeps_its_old_vectors_until_every_new_one_is_there(make_collection, hosted, settings, monkeypatch):
    monkeypatch.setattr(reembedding, "DOCUMENTS_AT_ONCE", 10)
    mine = make_collection()
    mine.add(a="The canteen opens at eight.", b="Bicycles park in the yard.")
    settings.EMBEDDING_MODEL = "new"

    assert reembedding.take_step()
    mine.add(c="The gym opens at six.")
    assert vector_index.active_space().model != "new"
    assert mine.found("食堂几点开门")[0] == "The canteen opens at eight."

    hosted.has_old_model = False
    assert mine.found("bicycles")[0] == "Bicycles park in the yard."

    while reembedding.take_step():
        pass
    reembedding.take_step()
    assert (EmbeddingSpace.objects.get().dimensions, reembedding.is_due()) == (64, False)
    assert not Window.objects.exclude(space=vector_index.active_space()).exists()
    found = search("gym opens", acting_user=mine.owner, collection=mine.collection.pk)
    assert (len(found.by_vector), found.hits[0].chunk.text) == (3, "The gym opens at six.")
