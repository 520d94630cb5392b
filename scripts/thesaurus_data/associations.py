r"""Rebuilds associations.npz: the words that each subject brings to a language model's mind.

Run it after the thesaurus has been built. It takes about five minutes on one core.

.venv/bin/sendmore download
PYTHONPATH=scripts .venv/bin/python -m thesaurus_data.associations \
    CACHE/models/HuggingFaceTB/SmolLM2-135M
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sendmore.meaning.language.vocabulary import zipf
from sendmore.meaning.models import ModelFiles, open_model
from sendmore.meaning.related.associations import PATH
from sendmore.meaning.related.thesaurus import thesaurus
from thesaurus_data.storing import table, text

# What the examples bring to mind with every subject is taken out again, with `_USUAL_SHARE`.
_PROMPTS = {
    "Ten things to do with the circus: clown, tent, acrobat, juggler.\n"
    "Ten things to do with winter: sled, ice, mittens, frost.\n"
    "Ten things to do with": " {cue}:",
    "Farm words: barn, cow, tractor.\nPirate words: ship, parrot, treasure.\n": "{Cue} words:",
}
_USUAL_SHARE = 0.75
_KEPT = 120
_STRONGEST = 6.0  # nats above the last that is kept
_LEAST_ZIPF, _LEAST_ZIPF_IN_A_COMPOUND = 2.7, 3.9
_NODES_AT_ONCE = 200


def cues() -> list[str]:
    """The subjects that a setter might name: common words, and two-word nouns made of them."""
    book = thesaurus()
    is_cue = (book.trait("zipf")[book.singulars] > _LEAST_ZIPF) & (book.trait("zipf") > 2)
    is_cue &= (book.trait("is_verb_form") + book.trait("is_adjective") < 0.9) | np.array(
        [word.endswith("ING") for word in book.words]
    )
    pairs = [name.split() for name in book.names if name.count(" ") == 1]
    compounds = [
        " ".join(pair)
        for pair in pairs
        if book.number_of.keys() >= set(pair) and zipf(pair).min() > _LEAST_ZIPF_IN_A_COMPOUND
    ]
    return [*np.array(book.words)[is_cue].tolist(), *compounds]


def _as_written(cue: str) -> str:
    book = thesaurus()
    is_name = cue in book.number_of and book.is_name(cue)
    return cue.title() if is_name else cue.lower()


def _next_tokens(
    session: Any, opening: list[int], endings: Sequence[list[int]]
) -> Iterator[NDArray[np.float32]]:
    """The log chances of every token after each ending. Many share one reading of the opening."""
    at_once = _NODES_AT_ONCE // 4
    for start in range(0, len(endings), at_once):
        parts = [opening, *endings[start : start + at_once]]
        owners = np.repeat(np.arange(len(parts)), list(map(len, parts)))
        positions = [
            n + (len(opening) if k else 0) for k, p in enumerate(parts) for n in range(len(p))
        ]
        sees = np.tril((owners[:, None] == owners) | (owners == 0))
        inputs = {
            "tokens": np.concatenate(parts),
            "positions": np.array(positions),
            "mask": np.where(sees, 0, -np.inf).astype(np.float32),
        }
        yield from session.run(None, inputs)[0][np.cumsum(list(map(len, parts)))[1:] - 1]


def main(folder: Path) -> None:
    """Asks the model in this folder about every cue, and writes the table."""
    graph = next(folder.glob("graph-*.onnx"))
    session, tokenizer = open_model(ModelFiles(graph, folder / "tokenizer.json", is_ours=False))
    book, asked = thesaurus(), cues()
    spelled = [tokenizer.encode(f" {_as_written(word)}").ids for word in book.words]
    numbers = np.flatnonzero([len(tokens) == 1 for tokens in spelled])
    columns, singulars = [spelled[number][0] for number in numbers], book.singulars[numbers]
    chances = np.zeros((len(asked), len(columns)), np.float16)
    for opening, ending in _PROMPTS.items():
        texts = (ending.format(cue=c, Cue=c[0].upper() + c[1:]) for c in map(_as_written, asked))
        endings = [list(tokenizer.encode(own).ids) for own in texts]
        for row, own in enumerate(_next_tokens(session, tokenizer.encode(opening).ids, endings)):
            chances[row] += own[columns] / len(_PROMPTS)
    usual = _USUAL_SHARE * chances.mean(axis=0, dtype=np.float32)

    def strongest(own: NDArray[np.float16]) -> dict[int, float]:
        gains = np.full(len(book.words), -np.inf)
        np.maximum.at(gains, singulars, own - usual)
        *kept, last = np.argsort(-gains)[: _KEPT + 1].tolist()
        # In sixteen steps, which is all that the weights can tell apart, and half the size.
        steps = np.ceil(np.minimum((gains[kept] - gains[last]) / _STRONGEST, 1) * 15) / 15
        return dict(zip(kept, steps.tolist(), strict=True))

    np.savez_compressed(
        PATH,
        cues=text(asked),
        can_be_recalled=np.isin(book.singulars, singulars),
        **table("associations", map(strongest, chances)),
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
