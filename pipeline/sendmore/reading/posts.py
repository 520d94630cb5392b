"""Reads JSON Lines with a `text` field, as archives of posts are."""

import json
from html import unescape
from typing import Any

_TEXT = ("full_text", "text")
_WHO = ("author", "username", "screen_name", "user", "speaker", "name", "title")
_WHEN = ("created_at", "date", "timestamp", "year")
_LINK = ("url", "link", "permalink")


def parse_post(line: str) -> tuple[str, str, str | None] | None:
    """The text, who wrote it when, and its address; None if the line is not a post."""
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return None
    texts = [record.get(field) for field in _TEXT] if isinstance(record, dict) else []
    text = next((text for text in texts if isinstance(text, str)), None)
    if text is None:
        return None
    when = _first(record, _WHEN)
    is_timestamp = when[4:5] == "-" and when[10:11] in ("T", " ")
    where = ", ".join(filter(None, [_first(record, _WHO), when[:10] if is_timestamp else when]))
    return unescape(text).replace("\r\n", "\n"), where, _first(record, _LINK) or None


def _first(record: dict[str, Any], fields: tuple[str, ...]) -> str:
    for field in fields:
        value = record.get(field)
        if isinstance(value, dict):
            value = next((value[name] for name in _WHO if name in value), None)
        if isinstance(value, str | int) and value:
            return str(value)
    return ""
