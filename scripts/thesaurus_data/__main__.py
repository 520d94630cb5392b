"""Rebuilds thesaurus.npz, grim.txt.gz and their notice, in pipeline/sendmore/data.

apt-get download scowl wordnet-base wordnet-sense-index
for package in *.deb; do dpkg -x $package debian; done
npm pack emojilib && tar xf emojilib-*.tgz
.venv/bin/pip install vaderSentiment
PYTHONPATH=scripts .venv/bin/python -m thesaurus_data debian package

If the words have changed, rebuild associations.npz too: see associations.py.
"""

import argparse
import gzip
import json
import re
from collections import defaultdict
from importlib.metadata import distribution
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from sendmore.meaning.language.classes import CLASSES
from sendmore.meaning.language.model import model_for
from sendmore.meaning.language.vocabulary import zipf
from sendmore.words.dictionary import DATA, word_sizes
from thesaurus_data.entries import Entry, choose_entries, defining_words, roots
from thesaurus_data.grim import grim_words
from thesaurus_data.storing import table, text
from thesaurus_data.synsets import KINDS, PARENTS, PARTS, WordNet

# WordNet's files of senses (`man lexnames`).
_TRAITS = {
    "is_thing": {5, 6, 8, 13, 17, 19, 20, 27},
    "is_time": {28},
    "is_adjective": {0, 1},
}
_HAS_RIVALS = {4, 9, 11, 14, 15, 28}  # activities, subjects, events, groups, places and times
_LEAST_SHARE_OF_MAIN_SENSE = 0.2
_LEAST_NOUN_SHARE = 0.3
_LARGEST_NAME_SIZE = 50


def word_arrays(wordnet: WordNet, entries: dict[str, Entry]) -> dict[str, Any]:
    """What is known of each word."""
    number = {word: n for n, word in enumerate(entries)}
    defining = defining_words(wordnet, entries)
    families = roots(wordnet, entries, defining)
    shares = {
        trait: [
            sum(share for key, share in entry.senses.items() if wordnet.synsets[key].file in files)
            for entry in entries.values()
        ]
        for trait, files in _TRAITS.items()
    }
    return {
        "words": text(entries),
        "singulars": np.array([number.get(e.singular, number[w]) for w, e in entries.items()]),
        "roots": np.array([[number[root] for root in (own * 3)[:3]] for own in families.values()]),
        "zipf": zipf(map(str.upper, entries)).astype(np.float16),
        "size": np.array([min(word_sizes().get(w.upper(), 50), 50) for w in entries], np.uint8),
        "is_verb_form": np.array([_is_verb_form(*own, wordnet) for own in entries.items()]),
        "pleasant": model_for([w.upper() for w in entries])
        .traits["pleasant"][:-1]
        .astype(np.float16),
        "is_name": np.array([entry.is_name for entry in entries.values()]),
        **{trait: np.array(own, np.float16) for trait, own in shares.items()},
        **table("defining", ({number[w]: n for w, n in own.items()} for own in defining.values())),
    }


def _is_verb_form(word: str, entry: Entry, wordnet: WordNet) -> bool:
    """Whether it is like PLAYED or SINGING, and not mostly a noun, like WEDDING."""
    as_noun = sum(share for key, share in entry.senses.items() if key[0] == "n")
    return as_noun < _LEAST_NOUN_SHARE and bool(wordnet.bases(word, "v"))


def concept_arrays(wordnet: WordNet, entries: dict[str, Entry]) -> dict[str, Any]:
    """The meanings of nouns that are a word's or lie above one, and the names that lead to them."""
    spellings: dict[str, dict[int, float]] = defaultdict(dict)
    for n, entry in enumerate(entries.values()):
        for key, share in entry.senses.items():
            spellings[key][n] = share
    keys = sorted(wordnet.closure((key for key in spellings if key[0] == "n"), (*PARENTS, "#m")))
    number = {key: n for n, key in enumerate(keys)}
    names = {}
    for name, senses in wordnet.senses.items():
        nouns = {number[key]: uses for key, uses in senses.items() if key in number}
        least = _LEAST_SHARE_OF_MAIN_SENSE * max(nouns.values(), default=0)
        if nouns:
            names[name] = {concept: 1.0 for concept, uses in nouns.items() if uses >= least}
    arrays = {
        "names": text(names),
        "has_rivals": np.array([wordnet.synsets[key].file in _HAS_RIVALS for key in keys]),
        **table("meanings", names.values()),
        **table("spellings", (spellings[key] for key in keys)),
    }
    for name, symbols in {"kinds": KINDS, "parts": PARTS, "parents": PARENTS}.items():
        linked = (number.keys() & wordnet.linked(key, symbols) for key in keys)
        arrays |= table(name, ({number[other]: 1.0 for other in own} for own in linked))
    return arrays


def picture_arrays(emojilib: Path, entries: dict[str, Entry]) -> dict[str, Any]:
    """The keywords of each emoji: those of its name weigh 1, and the others a half."""
    number = {word: n for n, word in enumerate(entries)}

    def numbers(keywords: list[str]) -> list[int]:
        words = re.findall("[a-z]+", " ".join(keywords).lower())
        return [number.get(entries[w].singular, number[w]) for w in words if w in entries]

    keywords = json.loads((emojilib / "dist/emoji-en-US.json").read_bytes()).values()
    pictures = [own for own in keywords if not own[0].startswith("flag")]
    rows = (dict.fromkeys(numbers(p), 0.5) | dict.fromkeys(numbers(p[:1]), 1.0) for p in pictures)
    return table("pictures", rows)


def read_names(scowl: Path) -> set[str]:
    """The better-known words that SCOWL writes with a capital, in small letters."""
    paths = [*scowl.glob("*-upper.*"), *scowl.glob("*-proper-names.*")]
    known = (path for path in paths if int(path.suffix[1:]) <= _LARGEST_NAME_SIZE)
    names = (word for path in known for word in path.read_text(encoding="utf-8").split())
    return {name.lower() for name in names if re.fullmatch("[A-Z][a-z]+", name)}


def write_grim(wordnet: WordNet, names: set[str]) -> None:
    """Writes a section for each subject, and two of the words that are also names."""
    dictionary = {word.lower() for word in word_sizes()}
    both = sorted(names & dictionary)
    shares = model_for([name.upper() for name in both]).classes[:-1, CLASSES.index("name")]
    sections = grim_words(wordnet, dictionary) | {
        "sometimes-names": set(both),
        "mostly-names": set(compress(both, shares > 0.5)),
    }
    lines = (f"# {name}\n" + "\n".join(sorted(own)).upper() for name, own in sections.items())
    (DATA / "grim.txt.gz").write_bytes(gzip.compress("\n".join([*lines, ""]).encode(), mtime=0))


def write_notice(debian: Path, emojilib: Path) -> None:
    """Writes the licences of all that the files are made from."""
    wordnet = (debian / "usr/share/doc/wordnet-base/copyright").read_text(encoding="utf-8")
    parts = [
        "thesaurus.npz and grim.txt.gz are made by scripts/thesaurus_data from SCOWL (see "
        "scowl.NOTICE),\nthe frequencies of english.npz (see english.NOTICE) and these.",
        "== WordNet ==\n" + "\n\n".join(wordnet.split("\n\n")[:2]),
        "== emojilib ==\n" + (emojilib / "LICENSE").read_text(encoding="utf-8"),
        "associations.npz and topics.npz hold lists of words worked out with SmolLM2-135M, which\n"
        "Hugging Face publishes under the Apache License 2.0. They hold none of its weights.",
        f"== VADER ==\n{distribution('vaderSentiment').read_text('LICENSE.txt')}",
    ]
    (DATA / "thesaurus.NOTICE").write_text("\n\n\n".join(parts), encoding="utf-8")


def main() -> None:
    """Builds the files from the folders that the command line names."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("debian", type=Path, help="where the Debian packages are unpacked")
    parser.add_argument("emojilib", type=Path, help="the unpacked npm package")
    arguments = parser.parse_args()
    wordnet = WordNet(arguments.debian / "usr/share/wordnet")
    names = read_names(arguments.debian / "usr/share/dict/scowl")
    entries = choose_entries(wordnet, names)
    np.savez_compressed(
        DATA / "thesaurus.npz",
        **word_arrays(wordnet, entries),
        **concept_arrays(wordnet, entries),
        **picture_arrays(arguments.emojilib, entries),
    )
    write_grim(wordnet, names)
    write_notice(arguments.debian, arguments.emojilib)


if __name__ == "__main__":
    main()
