"""MONEY - MORE = SEND."""

from sendmore.kinds.addition import Addition


class Subtraction(Addition):
    """An addition, read from its sum."""

    name = recorded_as = "subtraction"
    sign = "-"
    interchangeable = slice(1, None)
    result = 0
    searcher = "sendmore.cryptarithm.search.subtractions:SubtractionSearch"
