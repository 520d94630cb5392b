"""Finds `default.yaml`: inside the package once installed, in `config/` in a checkout."""

from pathlib import Path


def default_yaml() -> str:
    package = Path(__file__).parents[1]
    installed = package / "data" / "default.yaml"
    path = installed if installed.exists() else package.parents[1] / "config" / "default.yaml"
    return path.read_text(encoding="utf-8")
