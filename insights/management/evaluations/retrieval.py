"""Scores search on the golden questions, or on a folder with a labelled data set."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.files.base import ContentFile
from django.core.management import CommandError
from django.core.management.base import OutputWrapper
from tqdm import tqdm

from insights.evaluation.datasets import read_dataset
from insights.evaluation.golden import case_of
from insights.evaluation.retrieval import Case, Scorecard
from insights.models import GoldenQuestion
from knowledge import library
from knowledge.inference.client import InferenceUnavailable
from knowledge.management.batch import collection_named, wait_until_indexed


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, help="holds corpus.jsonl, queries.jsonl and qrels.tsv")
    parser.add_argument("--split", default="", help="only the queries whose metadata names this split")
    parser.add_argument("--keep", action="store_true", help="keep the folder's collection, for a quicker next run")
    parser.add_argument("--history", action="store_true", help="search with each query's earlier turns too")


def run(out: OutputWrapper, *, folder: Path | None, split: str, keep: bool, history: bool, **_: Any) -> None:
    if folder:
        with _indexed(out, folder, split, keep) as cases:
            _score(out, cases if history else [replace(case, history=()) for case in cases])
        return
    golden = GoldenQuestion.objects.select_related("collection__owner")
    if not golden:
        raise CommandError("There are no golden questions yet. Add some in admin, or name a folder.")
    for question in _score(out, [case_of(one) for one in golden]).missed:
        out.write(f"Missed: {question}")


def _score(out: OutputWrapper, cases: list[Case]) -> Scorecard:
    scorecard = Scorecard()
    try:
        for case in tqdm(cases, desc="Searching", unit="question", leave=False, disable=None):
            scorecard.score(case)
    except InferenceUnavailable as error:
        raise CommandError(error) from None
    out.write(scorecard.report())
    return scorecard


@contextmanager
def _indexed(out: OutputWrapper, folder: Path, split: str, keep: bool) -> Iterator[list[Case]]:
    try:
        dataset = read_dataset(folder, split)
    except (OSError, ValueError, KeyError) as error:
        raise CommandError(f"{folder} is not a data set in the BEIR layout: {error!r}") from None
    if not dataset.queries:
        raise CommandError(f"{folder} has no judged query{f' in the split {split}' if split else ''}.")
    collection = collection_named(f"Evaluation of {folder.resolve().name}", None)
    try:
        library.delete_documents(collection.documents.exclude(filename__in=dataset.files), acting_user=None)
        for name, text in tqdm(dataset.files.items(), desc="Storing", unit="file", leave=False, disable=None):
            library.add_document(collection, ContentFile(text.encode()), library.FileInfo(name, name), acting_user=None)
        wait_until_indexed(collection, set(collection.documents.values_list("pk", flat=True)))
        if failed := collection.documents.exclude(error=""):
            out.write(f"{len(failed)} documents could not be indexed. One of them: {failed[0].error}")
        yield [
            Case(
                query.text,
                collection.owner,
                collection.pk,
                lambda chunk: chunk.document.filename,
                query.gains,
                query.history,
            )
            for query in dataset.queries
        ]
    finally:
        if not keep:
            library.delete_collection(collection, acting_user=None)
