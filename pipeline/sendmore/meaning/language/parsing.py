"""Fits many phrases of one length to the grammar at once."""

import numpy as np

from sendmore.meaning.language.classes import CLASSES
from sendmore.meaning.language.grammar import GRAMMAR
from sendmore.meaning.language.model import EDGE, Model, Words
from sendmore.meaning.language.packing import Reals

Fit = Reals | None  # for each phrase, from 0 to 1; None stands for all zeros


class Parser:
    """Says how well spans of the phrases fit a symbol, by the best way to read them.

    The phrases are whole, unless `is_open`: then any word fits in the places past their ends.
    """

    def __init__(self, model: Model, phrases: Words, is_open: bool = False) -> None:
        self._model, self._phrases = model, phrases
        self._classes = classes_in_context(model, phrases, is_open)
        self._fits: dict[tuple[tuple[str, ...], int, int], Fit] = {}

    def fit(self, symbol: str, length: int) -> Reals:
        """How well the first `length` places fit the symbol."""
        fit = self._fit((symbol,), 0, length)
        return np.zeros(len(self._phrases), np.float32) if fit is None else fit

    def _fit(self, symbols: tuple[str, ...], start: int, end: int) -> Fit:
        if end - start < len(symbols):
            return None
        if (symbols, start, end) not in self._fits:
            self._fits[symbols, start, end] = self._work_out(symbols, start, end)
        return self._fits[symbols, start, end]

    def _work_out(self, symbols: tuple[str, ...], start: int, end: int) -> Fit:
        ways = []
        if len(symbols) > 1:
            for middle in range(start + 1, end):
                head = self._fit(symbols[:1], start, middle)
                if head is not None and (tail := self._fit(symbols[1:], middle, end)) is not None:
                    ways.append(head * tail)
        elif symbols[0] in GRAMMAR:
            for belief, parts in GRAMMAR[symbols[0]]:
                if (fit := self._fit(parts, start, end)) is not None:
                    ways.append(belief * fit)
        elif end - start == 1:
            return self._word_fit(symbols[0], start)
        for way in ways[1:]:
            np.maximum(ways[0], way, out=ways[0])
        return ways[0] if ways else None

    def _word_fit(self, symbol: str, place: int) -> Fit:
        if place >= len(self._classes):
            return np.ones(len(self._phrases), np.float32)
        word_class, *traits = symbol.split("+")
        fit: Reals = self._classes[place][CLASSES.index(word_class)]
        for trait in traits:
            fit = fit * self._model.traits[trait][self._phrases[:, place]]
        return fit if fit.any() else None


def classes_in_context(model: Model, phrases: Words, is_open: bool = False) -> list[Reals]:
    """For each place, the chance of each class (a row) in each phrase, given its other words.

    This is the forward-backward method: after THE, LOVE is a noun.
    """
    own = [model.classes[words] for words in phrases.T]
    edge = model.classes[EDGE]
    forward, arriving = [], edge @ model.lifts
    for shares in own:
        forward.append(shares * arriving)
        arriving = forward[-1] @ model.lifts
    leaving = np.ones_like(edge) if is_open else model.lifts @ edge
    total = (forward[-1] @ leaving)[:, None]
    chances = []
    for shares, so_far in zip(own[::-1], forward[::-1], strict=True):
        chances.append((so_far * leaving / total).T)
        leaving = (shares * leaving) @ model.lifts.T
    return chances[::-1]
