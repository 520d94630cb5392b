"""Reads YAML without its traps: `no` stays a word, and every value knows its line."""

import re
from collections.abc import Iterator
from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from sendmore.errors import BadInput
from sendmore.reading.decoding import unquote

MAX_BYTES = 1 << 20
_MAX_VALUES = 200_000  # once aliases are expanded
_MAX_DEPTH = 20

_NULLS = ("", "~", "null", "Null", "NULL")
_BOOLEANS = {"true": True, "false": False}
_MERGE = "<<"
_TYPESET_SPACES = re.compile(r"(?:^|(?<=[:,-]))[ \xa0]+", re.M)  # as pasted from a web page


def parse(text: str, name: str) -> Node | None:
    text = _TYPESET_SPACES.sub(lambda spaces: " " * len(spaces[0]), text)
    try:
        _refuse_deep_nesting(text, name)
        root: Node | None = yaml.compose(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        line = mark.line if mark else 0
        if "'\\t'" in str(error.problem):
            raise BadInput(
                f"{name}, line {line + 1}: YAML allows no tab here; use spaces"
            ) from None
        problem = ", ".join(filter(None, [error.context, error.problem]))
        raise BadInput(f"{name}, line {line + 1}: not valid YAML ({problem})") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position)
        raise BadInput(f"{name}, line {line + 1}: remove the control character") from None
    _refuse_large_expansion(root, name)
    return root


def line_of(node: Node) -> int:
    return int(node.start_mark.line) + 1


def is_null(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style and node.value in _NULLS


def entries(node: Node, name: str) -> Iterator[tuple[Node, Node]]:
    """A mapping's keys and values, those merged in with `<<` first."""
    seen: dict[str, Node] = {}
    for key, value in sorted(node.value, key=lambda entry: entry[0].value != _MERGE):
        if not isinstance(key, ScalarNode):
            raise BadInput(f"{name}, line {line_of(key)}: a key should be a name")
        if key.value in seen:
            raise BadInput(
                f"{name}, line {line_of(key)}: {key.value} is already set on line "
                f"{line_of(seen[key.value])}; merge the two"
            )
        seen[key.value] = key
        if key.value == _MERGE and isinstance(value, MappingNode):
            yield from entries(value, name)
        else:
            yield key, value


def plain_value(node: Node, name: str, as_text: bool) -> Any:
    """A node as a Python value.

    Items of lists are always text. Other values are too if `as_text`, bar null.
    """
    if isinstance(node, MappingNode):
        return {key.value: plain_value(value, name, False) for key, value in entries(node, name)}
    if isinstance(node, SequenceNode):
        return [
            _text(item) if isinstance(item, ScalarNode) else plain_value(item, name, False)
            for item in node.value
        ]
    if is_null(node):
        return None
    if as_text or getattr(node, "style", None):
        return _text(node)
    if re.fullmatch(r"-?(0|[1-9]\d{0,17})", node.value):
        return int(node.value)
    if re.fullmatch(r"-?\d+\.\d+", node.value):
        return float(node.value)
    return _BOOLEANS.get(node.value.lower(), _text(node))


def _text(node: Node) -> str:
    """A scalar's text, without the curly quotes that YAML does not know."""
    return str(node.value) if getattr(node, "style", None) else unquote(node.value.strip())


def _refuse_deep_nesting(text: str, name: str) -> None:
    depth = 0
    for event in yaml.parse(text, yaml.BaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > _MAX_DEPTH:
            raise BadInput(f"{name} is nested more than {_MAX_DEPTH} deep")


def _refuse_large_expansion(root: Node | None, name: str) -> None:
    level, count = [root] if root else [], 0
    for _ in range(_MAX_DEPTH + 1):
        parents, level = level, []
        for node in parents:
            if isinstance(node, SequenceNode):
                level += node.value
            elif isinstance(node, MappingNode):
                level += [value for _, value in node.value]
            if count + len(level) > _MAX_VALUES:
                raise BadInput(f"{name} has over {_MAX_VALUES:,} values once aliases are expanded")
        count += len(level)
    if level:
        raise BadInput(f"{name} is nested more than {_MAX_DEPTH} deep once aliases are expanded")
