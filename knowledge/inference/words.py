"""Reads a text as the weighted mean of its words, each of which the model has embedded alone, once.

That is too rough for documents. It chooses tools about as well as the model does, in a small part of the time.
"""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from knowledge.inference.model import Model

MEASURED_WITH = "ibm-granite/granite-embedding-107m-multilingual"
VECTORS, ROWS = "words.npy", "word_rows.npy"
HALF_WEIGHT_AT = 1e-4  # A word that is this frequent counts half.
AT_ONCE = 32  # In larger batches, 8-bit arithmetic loses more.
_ENGLISH_OR_CHINESE = re.compile("▁?[a-z]+|.*[\u4e00-\u9fff].*")


class WordVectors:
    def __init__(self, model: Model) -> None:
        self.tokens_of = model.tokens_of
        self.vectors, self.rows = (np.load(model.folder / name, mmap_mode="r") for name in (VECTORS, ROWS))

    def mean_of(self, text: str) -> np.ndarray:
        """Only its direction counts."""
        ids, _ = self.tokens_of(text.lower())
        return np.asarray(self.vectors[self.rows[ids]].sum(axis=0, dtype=np.float32))


def word_vectors_of(model: Model) -> WordVectors | None:
    return WordVectors(model) if model.name == MEASURED_WITH else None


def save_word_vectors(model: Model) -> None:
    vocabulary = json.loads((model.folder / "tokenizer.json").read_bytes())["model"]["vocab"]
    ids = [number for number, (piece, _) in enumerate(vocabulary) if _ENGLISH_OR_CHINESE.fullmatch(piece)]
    (start, end), _ = model.tokens_of("")
    alone = [([start, number, end], [0, 0, 0]) for number in ids]
    with ThreadPoolExecutor(os.cpu_count()) as cores:
        batches = (alone[first : first + AT_ONCE] for first in range(0, len(alone), AT_ONCE))
        vectors = np.concatenate(list(cores.map(model.run_batch, batches)))
    frequencies = np.exp([vocabulary[number][1] for number in ids])
    weights = HALF_WEIGHT_AT / (HALF_WEIGHT_AT + frequencies)
    vectors -= np.average(vectors, axis=0, weights=frequencies * weights)  # What all texts have in common.
    vectors *= (weights / np.linalg.norm(vectors, axis=1))[:, None]
    vectors *= 127 / np.abs(vectors).max()
    rows = np.zeros(len(vocabulary), np.int32)  # The first row is for all other tokens, and adds nothing.
    rows[ids] = range(1, len(ids) + 1)
    np.save(model.folder / VECTORS, np.pad(vectors.round().astype(np.int8), ((1, 0), (0, 0))))
    np.save(model.folder / ROWS, rows)
