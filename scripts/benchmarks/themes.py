"""Fits the weights of `related`, and measures how well it finds and ranks."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from numpy.typing import NDArray

import sendmore
from sendmore.meaning.related.theme import Theme
from sendmore.meaning.related.thesaurus import thesaurus
from sendmore.meaning.related.weights import WEIGHTS

_CANDIDATES, _TOP = 200, 30
_FOLDS = 5
_SHRINKAGE = 3.0

Example = tuple[NDArray[Any], NDArray[Any]]  # a theme's candidates: their signs, and which are good


def theme_weights() -> None:
    """Fits the weights to the labelled themes, and tries each theme with weights from others."""
    labels = yaml.safe_load((Path(__file__).parent / "theme_words.yaml").read_text())
    examples = [_example(theme, set(good.upper().split())) for theme, good in labels.items()]
    shares, plain = [], []
    for fold in range(_FOLDS):
        weights = _fit([own for n, own in enumerate(examples) if n % _FOLDS != fold])
        for signs, is_good in examples[fold::_FOLDS]:
            shares.append(is_good[np.argsort(-signs @ weights[:-1])[:_TOP]].mean())
            plain.append(is_good[np.argsort(-signs[:, 0])[:_TOP]].mean())
    print(f"good words among a held-out theme's best {_TOP}: {np.mean(shares):.0%}")
    print(f"the same candidates by likeness to the theme alone: {np.mean(plain):.0%}")
    *weights_of_signs, bias = _fit(examples).round(2).tolist()
    print(f"BIAS = {bias}\nWEIGHTS = {dict(zip(WEIGHTS, weights_of_signs, strict=True))}")


def _example(text: str, good: set[str]) -> Example:
    book, theme = thesaurus(), Theme(text, None)
    best_forms: dict[int, int] = {}
    for number in book.numbers(theme.words(-np.inf)[: 3 * _CANDIDATES]):
        best_forms.setdefault(book.singulars[number], number)
    pairs = list(best_forms.items())[:_CANDIDATES]
    signs = np.stack([theme.signs[name][[form for _, form in pairs]] for name in WEIGHTS], axis=1)
    forms = [{book.words[number] for number in pair} for pair in pairs]
    stems = [{book.roots(word)[0] for word in own if word.endswith("ING")} for own in forms]
    return signs, np.array([not good.isdisjoint(a | b) for a, b in zip(forms, stems, strict=True)])


def _fit(examples: list[Example]) -> NDArray[np.float64]:
    """Logistic regression, by Newton's method. The bias comes last."""
    signs, is_good = map(np.concatenate, zip(*examples, strict=True))
    means, spreads = signs.mean(axis=0), signs.std(axis=0)
    rows = np.column_stack([(signs - means) / spreads, np.ones(len(signs))])
    weights = np.zeros(rows.shape[1])
    for _ in range(15):
        chances = 1 / (1 + np.exp(-rows @ weights))
        curvature = rows.T * (chances * (1 - chances)) @ rows + _SHRINKAGE * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, rows.T @ (chances - is_good) + _SHRINKAGE * weights)
    return np.append(weights[:-1] / spreads, weights[-1] - weights[:-1] @ (means / spreads))


def published(puzzles: Path) -> None:
    """How published puzzles rank among all the puzzles of their words. One begins each line."""
    wanted = []
    for equation in (line.split("\t")[0].strip() for line in puzzles.read_text().splitlines()):
        words = re.split("[-+=]", equation)
        *addends, total = words[::-1] if "-" in equation else words
        if len(addends) == 2:
            wanted.append((f"{'+'.join(sorted(addends))}={total}", words))
    run = sendmore.generate({w for _, own in wanted for w in own}, source="related", min_length=1)
    scores = {puzzle.id: puzzle.score for puzzle in run}
    everything = np.array(list(scores.values()))
    is_top = [name in scores and (everything >= scores[name]).mean() <= 0.05 for name, _ in wanted]
    print(f"{sum(is_top)} of {len(wanted)} are in the top 5% of {len(scores):,} puzzles")
    print(f"of the odd lines, {np.mean(is_top[::2]):.0%}; of the even, {np.mean(is_top[1::2]):.0%}")
    print(f"{sum(name not in scores for name, _ in wanted)} have no one solution, and count as not")
