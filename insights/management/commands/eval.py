from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.files.base import ContentFile
from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from insights.datasets import read_dataset
from insights.golden import case_of
from insights.models import GoldenQuestion
from insights.retrieval import Case, Scorecard
from knowledge import library
from knowledge.inference.client import InferenceUnavailable
from knowledge.management.batch import collection_named, wait_until_indexed


class Command(BaseCommand):
    help = "`eval retrieval` scores search on the golden questions, or on a folder with a labelled data set."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("what", choices=["retrieval"])
        parser.add_argument("folder", nargs="?", type=Path, help="holds corpus.jsonl, queries.jsonl and qrels.tsv")
        parser.add_argument("--split", default="", help="only the queries whose metadata names this split")
        parser.add_argument("--keep", action="store_true", help="keep the folder's collection, for a quicker next run")

    def handle(self, *, folder: Path | None, split: str, keep: bool, **_: Any) -> None:
        if folder:
            with self._indexed(folder, split, keep) as cases:
                self._score(cases)
            return
        golden = GoldenQuestion.objects.select_related("collection__owner")
        if not golden:
            raise CommandError("There are no golden questions yet. Add some in admin, or name a folder.")
        for question in self._score([case_of(one) for one in golden]).missed:
            self.stdout.write(f"Missed: {question}")

    def _score(self, cases: list[Case]) -> Scorecard:
        scorecard = Scorecard()
        try:
            for case in tqdm(cases, desc="Searching", unit="question", leave=False, disable=None):
                scorecard.score(case)
        except InferenceUnavailable as error:
            raise CommandError(error) from None
        self.stdout.write(scorecard.report())
        return scorecard

    @contextmanager
    def _indexed(self, folder: Path, split: str, keep: bool) -> Iterator[list[Case]]:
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
                library.add_document(
                    collection, ContentFile(text.encode()), library.About(name, name), acting_user=None
                )
            wait_until_indexed(collection, set(collection.documents.values_list("pk", flat=True)))
            if failed := collection.documents.exclude(error=""):
                self.stderr.write(f"{len(failed)} documents could not be indexed. One of them: {failed[0].error}")
            yield [
                Case(query.text, collection.owner, collection.pk, lambda chunk: chunk.document.filename, query.gains)
                for query in dataset.queries
            ]
        finally:
            if not keep:
                library.delete_collection(collection, acting_user=None)
