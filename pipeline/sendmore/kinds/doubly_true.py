"""FORTY + TEN + TEN = SIXTY."""

from sendmore.kinds.addition import Addition


class DoublyTrue(Addition):
    """An addition of number words, whose values add up too. Its records are those of additions."""

    name = "doubly_true"
    is_phrase = False
