"""Turns a text, or a pair of them, into a model's input."""

import base64
import json
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

Text = str | tuple[str, str]
Tokens = tuple[list[int], list[int]]  # Ids, and the part of the pair that each belongs to.
PIECES = "pieces.model"
_PROBE = " Laptops (SO-204149) are\treplaced  every ３６ months.\n\n笔记本电脑每三年更换一次！ Größe ﬁt ☃"
_PROBES: list[Text] = [_PROBE, _PROBE * 40, ("何时更换？", _PROBE), ("When?", _PROBE * 40)]


def tokenizer_in(folder: Path, max_tokens: int) -> Callable[[Text], Tokens]:
    return _Pieces(folder / PIECES, max_tokens) if (folder / PIECES).exists() else general_tokenizer(folder, max_tokens)


def general_tokenizer(folder: Path, max_tokens: int) -> Callable[[Text], Tokens]:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens)

    def tokens_of(text: Text) -> Tokens:
        found = tokenizer.encode(text) if isinstance(text, str) else tokenizer.encode(*text)
        return found.ids, found.type_ids

    return tokens_of


class _Pieces:
    """XLM-RoBERTa's vocabulary takes 285 MB in the general tokenizer, and a fraction of that in SentencePiece."""

    def __init__(self, file: Path, max_tokens: int) -> None:
        from sentencepiece import SentencePieceProcessor

        self.processor, self.max_tokens = SentencePieceProcessor(model_file=str(file)), max_tokens
        self.start, self.end = self.processor.piece_to_id(["<s>", "</s>"])

    def __call__(self, text: Text) -> Tokens:
        if isinstance(text, str):
            ids = [self.start, *self.processor.encode(text)[: self.max_tokens - 2], self.end]
        else:
            (first, second), budget = map(self.processor.encode, text), self.max_tokens - 4
            first = first[: max(budget // 2, budget - len(second))]
            ids = [self.start, *first, self.end, self.end, *second[: budget - len(first)], self.end]
        return ids, [0] * len(ids)


def save_as_pieces(folder: Path, max_tokens: int) -> None:
    """Saves the tokenizer as a SentencePiece model, if it is of that family and both give the same tokens."""
    rules = json.loads((folder / "tokenizer.json").read_bytes())
    if rules["model"]["type"] != "Unigram" or (rules["normalizer"] or {}).get("type") != "Precompiled":
        return
    model = import_module("sentencepiece.sentencepiece_model_pb2").ModelProto()
    special = {token["id"] for token in rules["added_tokens"]}
    kinds = model.SentencePiece
    for number, (piece, score) in enumerate(rules["model"]["vocab"]):
        kind = kinds.CONTROL if number in special else kinds.NORMAL
        if number == rules["model"]["unk_id"]:
            kind = kinds.UNKNOWN
        model.pieces.add(piece=piece, score=score, type=kind)
    model.normalizer_spec.precompiled_charsmap = base64.b64decode(rules["normalizer"]["precompiled_charsmap"])
    (folder / PIECES).write_bytes(model.SerializeToString())
    compact, general = _Pieces(folder / PIECES, max_tokens), general_tokenizer(folder, max_tokens)
    if any(compact(text) != general(text) for text in _PROBES):
        (folder / PIECES).unlink()
