import subprocess
import sys
import threading
import time

from django.conf import settings

from knowledge.inference import client as inference
from knowledge.inference import tokens
from knowledge.inference.conversion import converted
from tests.support.paths import ROOT


def test_running_a_model_starts_no_telemetry(stack, tmp_path):
    """Left on, ONNX Runtime stores a device id and a queue of events under the user's home."""
    code = (
        "import sys, pathlib, knowledge.inference.server as s; print(s.Model(pathlib.Path(sys.argv[1])).run('a').size)"
    )
    command = [sys.executable, "-c", code, converted("embedder", settings.EMBEDDING_MODEL)]
    assert subprocess.run(command, env={"HOME": str(tmp_path)}, capture_output=True, text=True).stdout == "384\n"
    assert list(tmp_path.iterdir()) == []


def test_a_search_is_served_ahead_of_bulk_work_that_came_first(stack):
    finished = []

    def bulk():
        inference.embed(["word " * 400] * inference.BULK_BATCH, bulk=True)
        finished.append("bulk")

    (thread := threading.Thread(target=bulk)).start()
    time.sleep(0.1)
    inference.embed(["a question"])
    finished.append("search")
    thread.join()
    assert finished == ["search", "bulk"]


def test_a_vector_does_not_depend_on_its_batch(stack):
    alone, batched = inference.embed(["请假"]), inference.embed(["A much longer text than the other one.", "请假"])
    assert (alone[0] == batched[1]).all()


def test_the_compact_tokenizer_reads_the_demo_documents_as_the_general_one_does(stack):
    folder = converted("embedder", settings.EMBEDDING_MODEL)
    compact, general = tokens.tokenizer_in(folder, 512), tokens.general_tokenizer(folder, 512)
    texts = [path.read_text("utf-8") for path in ROOT.glob("demo/documents/*/*.md")]
    assert (folder / tokens.PIECES).exists()
    assert len(texts) > 10
    assert [text for text in (*texts, *(("A question?", one) for one in texts)) if compact(text) != general(text)] == []
