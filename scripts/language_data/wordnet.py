"""What WordNet says of each word, with its senses weighted by how often they were met."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

_PARTS = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}

# WordNet's numbered files of senses (`man lexnames`), and frames of verbs (frames.vrb).
_FILES = {
    "alive": {5, 18},
    "person": {18},
    "body": {8},
    "time": {28},
    "vivid": {5, 6, 8, 13, 17, 19, 20, 27, 29, 34, 35, 38, 43},
}
_FRAMES = {
    "transitive": {8, 9, 10, 11, 14, 15, 16, 17, 19, 20, 21, 31},
    "intransitive": {1, 2, 3, 4, 13, 22, 23, 27},
    "giving": {14},
    "linking": {6, 7},
    "wanting": {28},
    "starting": {33},
}
# A sense is grim if it is a kind of one of these, each named by a word and its sense's number.
_GRIM = {
    "noun": """crime.1 criminal.1 killing.2 death.1 death.2 dead_person.1 corpse.1 weapon.1
        weaponry.1 ammunition.1 explosive_device.1 military_action.1 violence.1 illness.1 injury.1
        pathology.2 tumor.1 mental_illness.1 drug_of_abuse.1 narcotic.1 drunkard.1 addict.2
        sexual_activity.1 sexual_desire.1 genitalia.1 reproductive_organ.1 erogenous_zone.1
        prostitute.1 undergarment.1 body_waste.1 correctional_institution.1 prisoner.1 burial.1
        gambling.1 bad_person.1 unpleasant_person.1 simpleton.1 victim.1 terrorist.1
        maltreatment.1""",
    "verb": "kill.1 die.1 copulate.1 injure.1 torture.2 excrete.1 imprison.1 undress.1",
}


class Synset(NamedTuple):
    """One meaning."""

    file: int
    parents: list[str]  # the offsets of what it is a kind of
    frames: set[int]
    spellings: list[str]


class WordNet:
    """The database in a folder. A lemma is asked about as a `noun`, `verb`, `adj` or `adv`."""

    def __init__(self, folder: Path) -> None:
        self._synsets = {part: dict(_synsets(folder, part)) for part in set(_PARTS.values())}
        self._senses: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
        self.uses: Counter[tuple[str, str]] = Counter()
        numbered = {}
        for line in (folder / "index.sense").read_text().splitlines():
            key, offset, number, uses = line.split()
            lemma, part = key.partition("%")[0], _PARTS[key.partition("%")[2][0]]
            numbered[part, f"{lemma}.{number}"] = offset
            if lemma in self._synsets[part][offset].spellings:  # and so is not a name
                self._senses[lemma, part][offset] = int(uses) + 1 / int(number) ** 2
                self.uses[lemma, part] += int(uses)
        self._grim = {
            (p, numbered[p, name]) for p, names in _GRIM.items() for name in names.split()
        }
        self._is_grim = cache(self._descends_from_grim)

    def has(self, lemma: str, part: str) -> bool:
        """Whether the lemma can be this part of speech."""
        return (lemma, part) in self._senses

    def traits(self, lemma: str, part: str) -> dict[str, float]:
        """The share of the lemma's uses that have each trait."""
        senses, shares = self._senses.get((lemma, part), {}), defaultdict[str, float](float)
        for offset, uses in senses.items():
            synset = self._synsets[part][offset]
            traits = [trait for trait, files in _FILES.items() if synset.file in files]
            traits += [trait for trait, frames in _FRAMES.items() if synset.frames & frames]
            if self._is_grim(part, offset):
                traits.append("grim")
            for trait in traits:
                shares[trait] += uses / sum(senses.values())
        return shares

    def _descends_from_grim(self, part: str, offset: str) -> bool:
        parents = self._synsets[part][offset].parents
        return (part, offset) in self._grim or any(
            self._is_grim(part, parent)
            for parent in parents
            if offset not in self._synsets[part][parent].parents  # two verbs form a loop
        )


def _synsets(folder: Path, part: str) -> Iterator[tuple[str, Synset]]:
    """The format is in `man wndb`."""
    for line in (folder / f"data.{part}").read_text().splitlines():
        if not line.startswith(" "):
            offset, file, _, count, *rest = line.partition(" | ")[0].split()
            spellings = [word.partition("(")[0] for word in rest[: 2 * int(count, 16) : 2]]
            parents = [rest[place + 1] for place, mark in enumerate(rest) if mark == "@"]
            after_pointers = 2 * len(spellings) + 1 + 4 * int(rest[2 * len(spellings)])
            frames = set(map(int, rest[after_pointers + 2 :: 3]))
            yield offset, Synset(int(file), parents, frames, spellings)
