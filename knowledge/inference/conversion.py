"""Turns sentence-transformers models into 8-bit ONNX, once per machine.

The inference process then needs neither PyTorch nor transformers, which would triple its start time.
"""

import hashlib
import json
import logging
import multiprocessing
import shutil
import warnings
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, Literal

import platformdirs
from django.core.management import CommandError
from filelock import FileLock

from knowledge.inference.tokens import save_as_pieces

Kind = Literal["embedder", "reranker"]
# Raise this when the conversion changes, so that cached results are made again.
RECIPE = 5
INPUTS = ("input_ids", "attention_mask", "token_type_ids")
LONGEST_INPUT = 512


def converted(kind: Kind, name: str) -> Path:
    """The folder of a model that is named as on the model hub, or by a local folder."""
    cache = platformdirs.user_cache_path("workmate", ensure_exists=True)
    folder = cache / f"{kind}-{hashlib.sha256(f'{RECIPE}:{name}'.encode()).hexdigest()[:12]}"
    with FileLock(cache / "models.lock"):
        if not folder.exists():
            print(f"Downloading and preparing {name} (first start only)", flush=True)
            # In a process of its own, so that the launcher does not keep PyTorch in memory.
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                try:
                    process.submit(_convert, kind, name, folder).result()
                except Exception as error:
                    cause = str(error).strip().partition("\n")[0]
                    raise CommandError(f"Could not load the model {name}: {cause}") from error
                except BaseException:
                    for child in multiprocessing.active_children():
                        child.kill()
                    raise
    return folder


def _skip_unread_tokens(transformer: Any) -> None:
    """A classifier or CLS pooling reads only the first token of the last layer, so that layer can drop the others."""
    if transformer.config.model_type in ("bert", "roberta", "xlm-roberta"):
        last_attention = transformer.base_model.encoder.layer[-1].attention.output
        last_attention.register_forward_pre_hook(lambda _, inputs: tuple(tensor[:, :1] for tensor in inputs))


def _fingerprint(tokenizer_file: Path) -> str:
    """The same for tokenizers that differ only in how they treat spaces around a literal `<mask>` and the like."""
    rules = json.loads(tokenizer_file.read_bytes())
    rules["added_tokens"] = [(token["id"], token["content"]) for token in rules["added_tokens"]]
    return hashlib.sha256(json.dumps(rules).encode()).hexdigest()


def _convert(kind: Kind, name: str, folder: Path) -> None:
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    import torch
    from onnxruntime.quantization import quantize_dynamic
    from sentence_transformers import CrossEncoder, SentenceTransformer

    loader: Any = SentenceTransformer if kind == "embedder" else CrossEncoder
    model = loader(name, device="cpu", model_kwargs={"attn_implementation": "eager", "dtype": "float32"})

    class Pipeline(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.model = model

        def forward(self, *inputs: torch.Tensor) -> Any:
            features = {key: value for key, value in zip(INPUTS, inputs, strict=True) if key in expected}
            return self.model(features)["sentence_embedding" if kind == "embedder" else "scores"]

    if kind == "reranker" or getattr(model[1], "pooling_mode", None) == "cls":
        _skip_unread_tokens(model[0].auto_model)
    expected = model.tokenizer.model_input_names
    draft = folder.with_suffix(".new")
    shutil.rmtree(draft, ignore_errors=True)
    (draft / "full").mkdir(parents=True)
    sample = model.tokenizer(["a longer text", "text"], padding=True, return_tensors="pt", return_token_type_ids=True)
    torch.onnx.export(
        Pipeline().eval(),
        tuple(sample[key] for key in INPUTS),
        str(draft / "full" / "model.onnx"),
        input_names=list(INPUTS),
        dynamic_axes={key: {0: "batch", 1: "tokens"} for key in INPUTS},
        opset_version=17,
        dynamo=False,
    )
    # Without reduce_range, 8-bit products overflow on processors that have AVX2 but no VNNI.
    # Weights in a file of their own are mapped, so the rows of words that never come up take no memory.
    options = {"per_channel": True, "reduce_range": True, "use_external_data_format": True}
    quantize_dynamic(draft / "full" / "model.onnx", draft / "model.onnx", **options)
    shutil.rmtree(draft / "full")
    model.tokenizer.backend_tokenizer.save(str(draft / "tokenizer.json"))
    positions = model[0].auto_model.config.max_position_embeddings - 2
    about = {
        "name": name,
        "max_tokens": min(positions, LONGEST_INPUT),
        "tokenizer": _fingerprint(draft / "tokenizer.json"),
    }
    save_as_pieces(draft, about["max_tokens"])
    (draft / "about.json").write_text(json.dumps(about))
    draft.rename(folder)
