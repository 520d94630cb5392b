"""All that a release offered is still there. Never make its description again."""

import json
from pathlib import Path

import pytest

import surface

RELEASES = sorted((Path(__file__).parent / "fixtures").glob("interface-*.json"))
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text())


def test_commands_and_flags_take_what_they_took(released):
    today = surface.command_line()
    for name, then in released["command_line"].items():
        now = today[name]
        if then:
            assert (now["default"], now["takes_a_value"]) == (
                then["default"],
                then["takes_a_value"],
            ), name
            assert now["is_required"] <= then["is_required"], name
            assert now["takes_several"] >= then["takes_several"], name
            assert not now["choices"] or set(now["choices"]) >= set(then["choices"] or [None]), name
    for name in today.keys() - released["command_line"].keys():
        is_new_command = name.rpartition(" ")[0] not in released["command_line"]
        assert is_new_command or not today[name].get("is_required"), name


def test_settings_keep_their_names_and_defaults(released):
    today = surface.settings()
    assert {key: today[key] for key in released["settings"]} == released["settings"]


def test_answers_keep_their_keys(released):
    today = surface.answer_keys()
    for command, keys in released["answer_keys"].items():
        assert set(today[command]) >= set(keys), command


def test_python_names_take_the_same_arguments(released):
    today = surface.python_names()
    for name, then in released["python_names"].items():
        now = {parameter: (kind, default) for parameter, kind, default in today[name]}
        in_order = [parameter for parameter, kind, _ in then if kind in POSITIONAL]
        assert list(now)[: len(in_order)] == in_order, name
        for parameter, kind, default in then:
            now_kind, now_default = now.pop(parameter)
            assert now_kind == kind and default in (None, now_default), (name, parameter)
        assert all(default or "VAR" in kind for kind, default in now.values()), name
