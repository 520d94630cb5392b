"""WordNet's meanings and the links between them. The format is in `man wndb`."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_PARTS_BY_NUMBER = " nvara"
_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y oes:o",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
}

KINDS, PARTS, PARENTS = ("~", "~i"), ("%p", "%m", "%s", "-c"), ("@", "@i")


class Synset(NamedTuple):
    """One meaning. Its key is the letter of its part of speech and its offset: `n02084071`."""

    file: int  # see `man lexnames`
    names: list[str]  # as written, with underscores for spaces
    links: list[tuple[str, str]]  # a pointer's symbol, and the key that it leads to
    definition: str


class WordNet:
    """The database in a folder."""

    def __init__(self, folder: Path) -> None:
        self.synsets = {key: own for part in _FILES for key, own in _read_synsets(folder, part)}
        #: For each name in small letters, its meanings, with about how often each is meant.
        self.senses: dict[str, dict[str, float]] = defaultdict(dict)
        self._numbered = {}
        for line in (folder / "index.sense").read_text().splitlines():
            sense, offset, number, uses = line.split()
            name, _, place = sense.partition("%")
            key = _PARTS_BY_NUMBER[int(place[0])] + offset
            self.senses[name][key] = int(uses) + 1 / int(number) ** 2
            self._numbered[f"{name}.{key[0]}{number}"] = key
        self.senses = dict(self.senses)
        self._irregular = {
            (part, form): bases
            for part in _ENDINGS
            for form, *bases in map(str.split, (folder / f"{_FILES[part]}.exc").open())
        }

    def named(self, names: str) -> list[str]:
        """The keys of senses that are written like `dog.n1`."""
        return [self._numbered[name] for name in names.split()]

    def bases(self, form: str, part: str) -> list[str]:
        """The words of this part of speech that `form` may be an inflection of."""
        rules = (rule.split(":") for rule in _ENDINGS[part].split())
        regular = [form.removesuffix(old) + new for old, new in rules if form.endswith(old)]
        guesses = self._irregular.get((part, form), [] if form.endswith("ss") else regular)
        return [
            base
            for base in guesses
            if len(base) > 2
            and base != form
            and part in {key[0] for key in self.senses.get(base, ())}
        ]

    def linked(self, key: str, symbols: Collection[str]) -> list[str]:
        """Where a meaning's pointers of these kinds lead."""
        return [other for symbol, other in self.synsets[key].links if symbol in symbols]

    def closure(self, keys: Iterable[str], symbols: Collection[str]) -> set[str]:
        """These meanings, and all that their pointers of these kinds lead on to."""
        found = waiting = set(keys)
        while waiting:
            waiting = {other for key in waiting for other in self.linked(key, symbols)} - found
            found = found | waiting
        return found


def _read_synsets(folder: Path, part: str) -> Iterator[tuple[str, Synset]]:
    for line in (folder / f"data.{_FILES[part]}").read_text().splitlines():
        if line.startswith(" "):
            continue
        head, _, gloss = line.partition(" | ")
        offset, file, _, count, *rest = head.split()
        names = [name.partition("(")[0] for name in rest[: 2 * int(count, 16) : 2]]
        pointers = rest[2 * len(names) + 1 :][: 4 * int(rest[2 * len(names)])]
        links = [
            (symbol, kind.replace("s", "a") + target)
            for symbol, target, kind in zip(*(pointers[n::4] for n in range(3)), strict=True)
        ]
        yield part + offset, Synset(int(file), names, links, gloss.partition('; "')[0])
