"""Runs one converted model."""

import json
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnxruntime

from knowledge.inference.tokens import Text, Tokens, tokenizer_in

# Cached, because the two default models use the same tokenizer.
_tokenizers: dict[tuple[str, int], Callable[[Text], Tokens]] = {}


class Model:
    def __init__(self, folder: Path) -> None:
        about = json.loads((folder / "about.json").read_text())
        self.name: str = about["name"]
        key = (about["tokenizer"], about["max_tokens"])
        if key not in _tokenizers:
            _tokenizers[key] = tokenizer_in(folder, about["max_tokens"])
        self.tokens_of = _tokenizers[key]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # On a CPU that fused operator is slower than the two that it replaces.
        self.session = onnxruntime.InferenceSession(
            folder / "model.onnx", options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
        )
        self.inputs = [one.name for one in self.session.get_inputs()]

    def run(self, text: Text) -> np.ndarray:
        """One text per call and core: nothing is padded, and no result depends on its batch."""
        ids, parts = (np.array([row], np.int64) for row in self.tokens_of(text))
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": parts}
        [output] = self.session.run(None, {name: feed[name] for name in self.inputs})
        return np.ravel(output)
