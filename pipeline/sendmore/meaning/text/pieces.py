"""Cuts text into runs of letters and digits, and numbers equal pieces, with array operations.

A text has millions of words but only thousands of different ones. Once they are numbered, Python
has to look only at the different ones.
"""

import numpy as np
from numpy.typing import NDArray

from sendmore.meaning.text.arrays import Numbers, code_points, kinds_of, ranges
from sendmore.words.letters import is_mark

_MARK = 2  # the other kinds of byte are 1, of a letter or digit, and 0
_ASCII_KINDS = bytes(byte < 128 and chr(byte).isalnum() for byte in range(256))
_LOW_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_LONGEST_IN_BULK = 48
_MOST_TABLE_BITS = 19
_MIXER = np.uint64(0xD6E8FEB86659FD93)
_PARTING = 0xFF  # no UTF-8 has it


def find_runs(data: bytes) -> tuple[Numbers, Numbers]:
    """The starts and ends of the runs, in bytes. An accent goes with what it stands on."""
    kinds = np.frombuffer(bytearray(b"\0" + data.translate(_ASCII_KINDS) + b"\0"), np.uint8)
    if not data.isascii():
        is_wide = np.frombuffer(data, np.uint8) >= 128
        points = code_points(data.translate(None, bytes(range(128))).decode())
        wide_kinds = kinds_of(points, lambda c: _MARK if is_mark(c) else c.isalnum())
        kinds[1:-1][is_wide] = np.repeat(wide_kinds, 2 + (points > 0x7FF) + (points > 0xFFFF))
        marks = np.flatnonzero(kinds == _MARK)
        is_first = kinds[marks - 1] != _MARK
        kinds[marks] = kinds[marks[is_first] - 1][is_first.cumsum() - 1]
    edges = np.flatnonzero(kinds[1:] != kinds[:-1])
    return edges[0::2], edges[1::2]


def number_pieces(data: bytes, starts: Numbers, ends: Numbers) -> tuple[list[str], Numbers]:
    """The different pieces, and the number of each piece among them."""
    example_of = _examples(_hash(data, starts, ends))
    examples = np.flatnonzero(example_of == np.arange(len(example_of)))
    numbers = np.empty(len(example_of), np.int64)
    numbers[examples] = np.arange(len(examples))
    return _cut_out(data, starts[examples], ends[examples]), numbers[example_of]


def _hash(data: bytes, starts: Numbers, ends: Numbers) -> NDArray[np.uint64]:
    """Eight bytes at a time."""
    eights = np.ndarray(len(data) + 1, "<u8", data + bytes(8), strides=(1,))
    sizes = ends - starts
    hashes: NDArray[np.uint64] = (
        eights[starts] & _LOW_BYTES[np.minimum(sizes, 8)] ^ sizes.view(np.uint64) * _MIXER
    ) * _MIXER
    longer = np.flatnonzero(sizes > 8)
    for offset in range(8, _LONGEST_IN_BULK, 8):
        so_far, left = hashes[longer], sizes[longer] - offset
        following = eights[starts[longer] + offset] & _LOW_BYTES[np.minimum(left, 8)]
        hashes[longer] = ((so_far ^ so_far >> np.uint64(32)) * _MIXER ^ following) * _MIXER
        longer = longer[left > 8]
    places = zip(starts[longer].tolist(), ends[longer].tolist(), strict=True)
    hashes.view(np.int64)[longer] = [hash(data[start:end]) for start, end in places]
    return hashes


def _examples(hashes: NDArray[np.uint64]) -> Numbers:
    """For each hash, the place of one that is equal to it: the same place for all of those.

    Each is written to a table by its top bits, and the last to be written stands for its equals.
    The few that another hash has displaced are sorted.
    """
    bits = min(len(hashes).bit_length() + 1, _MOST_TABLE_BITS)
    entries, table = (hashes >> np.uint64(64 - bits)).view(np.int64), np.empty(1 << bits, np.int32)
    table[entries] = np.arange(len(hashes), dtype=np.int32)
    examples = table.take(entries).astype(np.int64)
    displaced = np.flatnonzero(hashes.take(examples) != hashes)
    _, firsts, groups = np.unique(hashes[displaced], return_index=True, return_inverse=True)
    examples[displaced] = displaced[firsts[groups]]
    return examples


def _cut_out(data: bytes, starts: Numbers, ends: Numbers) -> list[str]:
    sizes = ends - starts
    places, offsets = ranges(starts, sizes + 1)
    joined = np.frombuffer(data + b" ", np.uint8)[places]
    joined[offsets + sizes] = _PARTING
    return str(joined.data, errors="surrogateescape").split(chr(0xDC00 + _PARTING))[:-1]
