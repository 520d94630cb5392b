"""Mining text beside `reference/phrases.py`, and how good the two kinds of ranking are."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import Annotated

import numpy as np
import typer
import yaml
from numpy.lib.stride_tricks import sliding_window_view

from benchmarks.measuring import REFERENCE, SENDMORE, memory_over_time, require, timed
from benchmarks.search import COMMON_WORDS, Words, search_alone
from sendmore.cryptarithm.search.word_table import WordTable
from sendmore.display.prose import disk_size
from sendmore.meaning.corpus.scanning import phrase_keys
from sendmore.meaning.live.likelihood import log_likelihoods, orders
from sendmore.meaning.scoring.background import background_usage
from sendmore.meaning.text.tokens import Gap, tokenize, word_keys
from sendmore.reading.texts import passages_in
from sendmore.reading.word_lists import read_word_list
from sendmore.rules import Rules
from sendmore.runs.store.directory import RunDirectory
from sendmore.runs.store.reader import best_puzzles
from sendmore.system.scratch import scratch_folder

_UNSCREENED = ["--set", "words.family_friendly=false", "--format", "none"]
_TOP = 50


def text(files: list[Path], baseline: bool = True, repeats: int = 3) -> None:
    """The whole command on clean UTF-8 text files."""
    with scratch_folder() as scratch:
        corpus = [part for file in files for part in ("--corpus", file)]
        command = [*SENDMORE, "generate", *corpus, *_UNSCREENED, "--out"]
        _, memory = memory_over_time([*command, scratch / "run"])  # watching slows it down
        wall = median(timed([*command, scratch / str(n)]).wall for n in range(repeats))
        ours = {puzzle.id for puzzle in best_puzzles(RunDirectory(scratch / "run"), None)}
    size = disk_size(sum(file.stat().st_size for file in files))
    print(f"{size}: {len(ours):,} puzzles in {wall:.1f} s, at most {max(memory) / 1e9:.2f} GB")
    if baseline:
        timing = timed([sys.executable, REFERENCE / "phrases.py", *files])
        phrases = (line.upper().split() for line in timing.output.splitlines())
        theirs = {f"{'+'.join(sorted(addends))}={total}" for *addends, total in phrases}
        print(
            f"baseline: {timing.wall:.0f} s; the command is {timing.wall / wall:.1f} times as fast"
        )
        require(ours == theirs, f"only ours: {ours - theirs}; only theirs: {theirs - ours}")
        print("the phrases agree")


def ranking(books: Annotated[list[Path] | None, typer.Argument()] = None) -> None:
    """Whole phrases among the best 50: of the built-in corpus, and of each book with two clues."""
    groups = yaml.safe_load((Path(__file__).parent / "labels.yaml").read_text())
    labels = {
        p.strip().upper(): label for label, phrases in groups.items() for p in phrases.split(",")
    }
    _rank("built-in corpus", [], labels)
    for book in books or []:
        _rank(book.name, ["--corpus", book, "--set", "puzzles.max_clues=2"], labels)
    if books:
        _rank(
            "all books, no clues",
            [part for book in books for part in ("--corpus", book)],
            labels,
            20,
        )


def _rank(name: str, arguments: Sequence[object], labels: dict[str, str], top: int = _TOP) -> None:
    with scratch_folder() as scratch:
        timed([*SENDMORE, "generate", *arguments, *_UNSCREENED, "--out", scratch / "run"])
        puzzles = best_puzzles(RunDirectory(scratch / "run"), None)
    phrases = [" ".join(puzzle.words) for puzzle in puzzles]
    strict = Counter(labels.get(phrase, "unlabelled") for phrase in phrases[:top])
    clear = [phrase for phrase in phrases if labels.get(phrase) != "arguable"][:top]
    whole = sum(labels.get(phrase) == "whole" for phrase in clear)
    print(
        f"{name}: {whole} of {len(clear)} whole, arguable ones left out; as ranked: {dict(strict)}"
    )
    if unlabelled := [phrase.lower() for phrase in clear if phrase not in labels]:
        print("  to label:", ", ".join(unlabelled))


def ordering(texts: list[Path], words: Words = COMMON_WORDS) -> None:
    """Hits among the first 1% of phrases asked, with these texts standing in for the source."""
    word_table = WordTable(read_word_list(words))
    terms = np.concatenate([found.terms for found in search_alone(word_table.words, Rules())[1]])
    keys = word_keys(word_table.words)[terms]
    likelihoods = log_likelihoods(background_usage(), keys).T.ravel()
    asked = np.concatenate([phrase_keys(keys[:, order]) for order in orders(2)])
    written = []
    for passage in passages_in(list(map(str, texts))):
        for document in filter(None, passage.documents()):
            tokens = tokenize(document.lead_in + document.text)
            if len(tokens.spelling) >= 3:
                is_phrase = sliding_window_view(tokens.gaps[1:-1] == Gap.SPACE, 2).all(axis=1)
                triples = sliding_window_view(word_keys(tokens.spellings)[tokens.spelling], 3)
                written.append(phrase_keys(triples[is_phrase]))
    is_hit = np.isin(asked, np.concatenate(written))[np.argsort(-likelihoods)]
    early = int(is_hit[: len(asked) // 100].sum())
    print(
        f"{len(asked):,} phrases, {is_hit.sum():,} in the texts, {early:,} of them in the first 1%"
    )
    print(f"{100 * early / is_hit.sum():.0f} times as many as in a random order")
