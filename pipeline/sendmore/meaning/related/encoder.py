"""Turns words and short phrases into vectors, with all-MiniLM-L6-v2."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from sendmore.meaning.models import HubModel, ModelFiles, open_model
from sendmore.meaning.related.links import Reals
from sendmore.system.threads import local_cpus

MODEL = HubModel("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx", megabytes=24)

_BATCH = 128
_MOST_THREADS = 8
_MARKS = 2  # tokens that open and close every text


def unit(vectors: Reals) -> Reals:
    """The vectors, each scaled to length 1."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-9), np.float32)


class Encoder:
    """The model, loaded."""

    def __init__(self, files: ModelFiles) -> None:
        self._session, self._tokenizer = open_model(files)
        self._inputs = [own.name for own in self._session.get_inputs()]

    def pieces(self, text: str) -> int:
        """How many tokens it takes. The model knows a word of one best."""
        return len(self._tokens(text)) - _MARKS

    def encode(self, texts: Sequence[str]) -> Reals:
        """A vector of length 1 for each text. The same list always gives the same vectors."""
        tokens, by_length = list(map(self._tokens, texts)), defaultdict[int, list[int]](list)
        for row, own in enumerate(tokens):
            by_length[len(own)].append(row)  # so that nothing is padded
        batches = [
            rows[start : start + _BATCH]
            for rows in by_length.values()
            for start in range(0, len(rows), _BATCH)
        ]
        with ThreadPoolExecutor(min(local_cpus(), _MOST_THREADS)) as threads:
            parts = list(threads.map(self._run, ([tokens[row] for row in own] for own in batches)))
        return unit(np.concatenate(parts)[np.argsort(np.concatenate(batches))])

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text.lower(), padding=None).ids)

    def _run(self, tokens: list[list[int]]) -> Reals:
        ids = np.array(tokens, np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": ids * 0}
        states = self._session.run(None, {name: given[name] for name in self._inputs})[0]
        return np.asarray(states.mean(axis=1), np.float32)
