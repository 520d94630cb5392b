r"""Rebuilds associations.npz and topics.npz: what each word brings to a language model's mind.

Run it after the thesaurus has been built. It takes about ten minutes on one core.

.venv/bin/sendmore download
PYTHONPATH=scripts .venv/bin/python -m thesaurus_data.associations \
    CACHE/models/HuggingFaceTB/SmolLM2-135M
"""

import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sendmore.meaning.language.vocabulary import zipf
from sendmore.meaning.models import ModelFiles, open_model
from sendmore.meaning.related.associations import PATH, TOPICS_PATH
from sendmore.meaning.related.thesaurus import thesaurus
from thesaurus_data.storing import table, text

# What the examples bring to mind with every subject is taken out again, with `_USUAL_SHARE`.
_PROMPTS = {
    "Ten things to do with the circus: clown, tent, acrobat, juggler.\n"
    "Ten things to do with winter: sled, ice, mittens, frost.\n"
    "Ten things to do with": " {cue}:",
    "Farm words: barn, cow, tractor.\nPirate words: ship, parrot, treasure.\n": "{Cue} words:",
}
_TOPIC_PROMPTS = {
    "A tractor makes you think of: farm\nAn acrobat makes you think of: circus\n"
    "Mittens make you think of: winter\n"
    "A leprechaun makes you think of: Ireland\n": "{Cue} makes you think of:",
    "Words and their themes.\ntractor: farm\nacrobat: circus\nmenorah: Hanukkah\n"
    "plank: pirates\nleprechaun: Ireland\n": "{cue}:",
}
_USUAL_SHARE = 0.75
_KEPT, _KEPT_TOPICS = 120, 50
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


class _Recaller:
    """Asks the model which of the thesaurus's words come next. It can name those of one token."""

    def __init__(self, folder: Path) -> None:
        files = ModelFiles(next(folder.glob("graph-*.onnx")), folder / "tokenizer.json", False)
        self._session, self._tokenizer = open_model(files)
        spelled = [self._encode(f" {_as_written(word)}") for word in thesaurus().words]
        numbers = np.flatnonzero([len(tokens) == 1 for tokens in spelled])
        self._columns = [spelled[number][0] for number in numbers]
        self.singulars = thesaurus().singulars[numbers]

    def lists(
        self, prompts: Mapping[str, str], asked: Sequence[str], kept: int
    ) -> Iterator[dict[int, float]]:
        """For each cue, the singulars that it calls up most, with their strengths."""
        chances = np.zeros((len(asked), len(self._columns)), np.float16)
        for opening, ending in prompts.items():
            written = map(_as_written, asked)
            texts = (ending.format(cue=cue, Cue=cue[0].upper() + cue[1:]) for cue in written)
            endings = list(map(self._encode, texts))
            for row, own in enumerate(_next_tokens(self._session, self._encode(opening), endings)):
                chances[row] += own[self._columns] / len(prompts)
        usual = _USUAL_SHARE * chances.mean(axis=0, dtype=np.float32)
        for of_cue in chances:
            gains = np.full(len(thesaurus().words), -np.inf)
            np.maximum.at(gains, self.singulars, of_cue - usual)
            *best, last = np.argsort(-gains)[: kept + 1].tolist()
            # In sixteen steps, which is all that the weights can tell apart, and half the size.
            steps = np.ceil(np.minimum((gains[best] - gains[last]) / _STRONGEST, 1) * 15) / 15
            yield dict(zip(best, steps.tolist(), strict=True))

    def _encode(self, words: str) -> list[int]:
        return list(self._tokenizer.encode(words).ids)


def write_associations(recaller: _Recaller) -> None:
    """Writes the table from subjects to their things."""
    asked = cues()
    np.savez_compressed(
        PATH,
        cues=text(asked),
        can_be_recalled=np.isin(thesaurus().singulars, recaller.singulars),
        **table("associations", recaller.lists(_PROMPTS, asked, _KEPT)),
    )


def write_topics(recaller: _Recaller) -> None:
    """Writes the table from each singular to its subjects. Other words have an empty row."""
    book = thesaurus()
    is_asked = (book.singulars == np.arange(len(book.words))) & (book.trait("is_verb_form") < 0.9)
    lists = recaller.lists(_TOPIC_PROMPTS, np.array(book.words)[is_asked].tolist(), _KEPT_TOPICS)
    rows = (next(lists) if own else {} for own in is_asked)
    np.savez_compressed(TOPICS_PATH, **table("topics", rows))


if __name__ == "__main__":
    model = _Recaller(Path(sys.argv[1]))
    write_associations(model)
    write_topics(model)
