"""After an upgrade, documents that an older reader indexed are read again."""

from django.core.files.storage import default_storage

from knowledge.indexing import index, indexer
from knowledge.models import Document
from knowledge.parsers import Block, Parsed


def as_of_an_older_version(monkeypatch, add):
    with monkeypatch.context() as older:
        older.setattr(index, "tokenize_name", lambda filename: ())
        older.setattr(indexer, "parse", lambda data, name: Parsed("", [Block("text", data.decode())]))
        documents = add()
    Document.objects.filter(pk__in=[one.pk for one in documents]).update(reader_version=0)
    return documents


def test_old_passages_are_searched_until_new_ones_are_ready_and_unchanged_ones_stay(make_collection, monkeypatch):
    mine = make_collection()
    _, same = as_of_an_older_version(
        monkeypatch, lambda: mine.add(limit="At most 10<sup>5</sup> germs.", Harrowgate="Thirty days.")
    )
    cited = same.chunks.get().pk
    assert "harrowg" not in same.chunks.get().terms

    indexer.sweep()
    assert mine.found("germs")[0] == "At most 10<sup>5</sup> germs."
    mine.add()
    assert mine.found("germs")[0] == "At most 10⁵ germs."
    assert (mine.found("Harrowgate")[0], same.chunks.get().pk) == ("Thirty days.", cited)

    indexer.sweep()
    assert not mine.collection.documents.unfinished().exists()


def test_a_new_upload_goes_ahead_of_them(make_collection, monkeypatch):
    mine = make_collection()
    as_of_an_older_version(monkeypatch, lambda: mine.add(old="Old."))
    indexer.sweep()
    mine.put("new.md", "New.")
    monkeypatch.setattr(indexer, "BATCH_BYTES", 1)
    indexer.index_next_batch()
    assert dict(mine.collection.documents.values_list("filename", "status")) == {"old.md": "pending", "new.md": "ready"}


def test_a_document_whose_original_is_gone_keeps_its_passages(make_collection, monkeypatch):
    mine = make_collection()
    [document] = as_of_an_older_version(monkeypatch, lambda: mine.add(gate="The gate opens at six."))
    default_storage.delete(document.file.name)
    indexer.sweep()
    mine.add()
    document.refresh_from_db()
    assert ("Upload it again" in document.error, mine.found("gate")) == (True, ["The gate opens at six."])
