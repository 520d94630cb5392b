"""Describes all that programs can rely on, as plain data. It uses public names alone."""

import dataclasses
import inspect
import json
import subprocess
import sys

import typer
import yaml

import sendmore
from sendmore_cli.main import app

_ANSWERS = {
    "solve": ["solve", "SEND+MORE=MONEY"],
    "solve --explain": ["solve", "DONALD+GERALD=ROBERT", "--explain"],
    "wordle hint": ["wordle", "hint", "salet:-y--g", "croup:-g---"],
    "wordle tree": ["wordle", "tree", "--length", "2"],
    "waffle": ["waffle", "snrre gte avoav tba tebvt", "g---g --y gyg-y yy- gy--g"],
    "squaredle": ["squaredle", "rea", "ood", "bmo"],
    "addagram": ["addagram", "--from", "car", "--to", "cart"],
}
_KEYED_BY_DATA = {"solutions", "fixes", "leaves", "games", "clues", "shards_by_node"}


def _output(*arguments):
    return subprocess.check_output([sys.executable, "-m", "sendmore_cli", *arguments], text=True)


def command_line(command=None, name="sendmore"):
    """Each command's flags and arguments, with their defaults and choices."""
    command, found = command or typer.main.get_command(app), {}
    arguments = 0
    for parameter in command.params:
        is_option = parameter.opts[0].startswith("-")
        arguments += not is_option
        for flag in [*parameter.opts, *parameter.secondary_opts] if is_option else [arguments]:
            found[f"{name} {flag}"] = {
                "default": json.loads(json.dumps(parameter.default, default=str)),
                "is_required": parameter.required,
                "takes_a_value": not getattr(parameter, "is_flag", False),
                "takes_several": parameter.multiple or parameter.nargs < 0,
                "choices": list(getattr(parameter.type, "choices", [])),
            }
    for inner, subcommand in getattr(command, "commands", {}).items():
        found |= {f"{name} {inner}": {}} | command_line(subcommand, f"{name} {inner}")
    return found


def flattened(values, prefix=""):
    if not (isinstance(values, dict) and values):
        return {prefix[:-1]: values}
    return {k: v for key in values for k, v in flattened(values[key], f"{prefix}{key}.").items()}


def settings():
    return flattened(yaml.safe_load(_output("config")))


def keys_in(value, prefix=""):
    """The paths of a JSON value's keys."""
    if isinstance(value, list):
        return {key for item in value for key in keys_in(item, prefix)}
    keys = set()
    for key, inner in value.items() if isinstance(value, dict) else ():
        keys |= {prefix + key} | keys_in(None if key in _KEYED_BY_DATA else inner, f"{key}.")
    return keys


def answer_keys():
    return {
        name: sorted(keys_in(json.loads(_output(*arguments, "--json"))))
        for name, arguments in _ANSWERS.items()
    }


def _parameters(function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)] for p in parameters
    ]


def python_names():
    """Each public name and member, with its parameters."""
    found = {}
    for name in sendmore.__all__:
        value = getattr(sendmore, name)
        found[name] = _parameters(value)
        fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
        members = [field.name for field in fields] + list(getattr(value, "model_fields", ()))
        members += list(vars(value)) if inspect.isclass(value) else []
        for member in members:
            if not member.startswith(("_", "model_")):
                own = getattr(value, member, None)
                found[f"{name}.{member}"] = _parameters(own) if inspect.isroutine(own) else []
    return found
