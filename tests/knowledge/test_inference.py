import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from django.conf import settings

from knowledge.inference import client as inference
from knowledge.inference import together, tokens
from knowledge.inference.conversion import converted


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


def test_a_reading_by_words_knows_both_languages_and_ignores_case_order_and_numbers(stack):
    texts = ["Weather tomorrow", "tomorrow 13800138000 WEATHER!", "明天天气", "客户订单", "12345"]
    english, shuffled, chinese, other, wordless = inference.embed(texts, by_words=True)
    assert (english == shuffled).all() and not wordless.any()
    assert english @ chinese > english @ other + 0.2


def test_the_compact_tokenizer_reads_the_demo_documents_as_the_general_one_does(stack):
    folder = converted("embedder", settings.EMBEDDING_MODEL)
    compact, general = tokens.tokenizer_in(folder, 512), tokens.general_tokenizer(folder, 512)
    texts = [path.read_text("utf-8") for path in Path(__file__).parents[2].glob("demo/documents/*/*.md")]
    assert (folder / tokens.PIECES).exists()
    assert len(texts) > 10
    assert [text for text in (*texts, *(("A question?", one) for one in texts)) if compact(text) != general(text)] == []


def test_threads_that_share_a_request_each_get_their_own_vectors(stack):
    wishes = [[f"text {number}", f"第 {number} 句"][: 1 + number % 2] for number in range(12)]
    with ThreadPoolExecutor(12) as threads:
        given = list(threads.map(together.embed_by_words, wishes))
    assert all(
        (vectors == inference.embed(texts, by_words=True)).all() for texts, vectors in zip(wishes, given, strict=True)
    )
    assert list(map(len, given)) == list(map(len, wishes))


def test_a_failure_reaches_every_thread_that_shared_the_request(stack, settings):
    settings.EMBEDDING_MODEL = "not-served"
    with ThreadPoolExecutor(6) as threads:
        tries = [threads.submit(together.embed_by_words, ["text"]) for _ in range(6)]
    assert {type(one.exception()) for one in tries} == {inference.InferenceUnavailable}
