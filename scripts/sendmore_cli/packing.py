"""Packs a run's settings and local files into a folder that can be sent to another machine."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from sendmore.reading.files import STDIN, open_bytes
from sendmore.reading.lists.hunspell import affix_file
from sendmore.reading.texts import files_at
from sendmore.settings.model import PATH_FIELDS, Settings

SETTINGS_FILE = "settings.yaml"


def pack(settings: Settings, folder: Path, with_inputs: bool) -> None:
    """Writes the settings, and perhaps the inputs, to the folder.

    Paths in the packed settings are relative to the folder.
    """
    values: dict[str, Any] = settings.model_dump()
    values["cluster"]["address"] = None
    if with_inputs:
        copier = _Copier(folder)
        values["words"]["files"] = list(map(copier.copy_file, settings.words.files))
        values["meaning"]["corpus"]["paths"] = list(
            map(copier.copy_texts, settings.meaning.corpus.paths)
        )
        for entry in values["extra_puzzles"]:
            paths = [field for field in sorted(PATH_FIELDS) if isinstance(entry.get(field), str)]
            entry |= {field: copier.copy_file(entry[field]) for field in paths}
    (folder / SETTINGS_FILE).write_text(
        yaml.safe_dump(values, allow_unicode=True), encoding="utf-8"
    )


class _Copier:
    """Copies inputs into the folder.

    Files keep their names, which quotations cite, and their order, which resuming checks.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._copies: dict[str, str] = {}

    def copy_file(self, path: str) -> str:
        if path not in self._copies:
            place = Path("inputs", str(len(self._copies)))
            self._copies[path] = self._copy(path, place)
            if affixes := affix_file(path):  # it names the encoding
                self._copy(str(affixes), place)
        return self._copies[path]

    def copy_texts(self, path: str) -> str:
        files: Sequence[tuple[str, bool]] = list(files_at(path))
        if len(files) == 1 and not files[0][1]:
            return self.copy_file(files[0][0])
        place = self._copies.setdefault(path, f"inputs/{len(self._copies)}")
        (self._folder / place).mkdir(parents=True, exist_ok=True)
        for number, (file, _) in enumerate(files):
            self._copy(file, Path(place, f"{number:07}"))
        return place

    def _copy(self, path: str, place: Path) -> str:
        copy = place / ("stdin" if path == STDIN else Path(path).name)
        with open_bytes(path) as source:
            (self._folder / place).mkdir(parents=True, exist_ok=True)
            with (self._folder / copy).open("wb") as target:
                shutil.copyfileobj(source, target)
        return str(copy)
