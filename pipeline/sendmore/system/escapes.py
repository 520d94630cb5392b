"""Keeps what came from outside, such as a file's name, from driving a terminal."""

import re

_DRIVES_A_TERMINAL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def codes_spelled_out(text: str) -> str:
    """The text with each control character but the line end written as Python would."""
    return _DRIVES_A_TERMINAL.sub(lambda match: ascii(match[0])[1:-1], text)
