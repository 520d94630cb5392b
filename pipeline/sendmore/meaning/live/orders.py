"""The orders in which a puzzle's words may have been written, and how likely each is."""

from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from sendmore.meaning.live import likelihood
from sendmore.meaning.text.arrays import Keys
from sendmore.meaning.text.usage import Usage


def weigh_orders(
    usage: Usage, keys: Keys, interchangeable: slice
) -> tuple[list[tuple[int, ...]], NDArray[np.float64]]:
    """Each order of the places that is the same puzzle, and a column of log likelihoods for it."""
    places = list(range(keys.shape[1]))
    wanted = set()
    for moved in permutations(places[interchangeable]):
        order = places.copy()
        order[interchangeable] = moved
        wanted.add(tuple(order))
    orders, columns = [], []
    for last in sorted({order[-1] for order in wanted}):  # `likelihood` moves all but the last
        moved_last = [*(place for place in places if place != last), last]
        weights = likelihood.log_likelihoods(usage, keys[:, moved_last])
        for column, positions in enumerate(likelihood.orders(len(places) - 1)):
            if (own := tuple(moved_last[position] for position in positions)) in wanted:
                orders.append(own)
                columns.append(weights[:, column])
    return orders, np.stack(columns, axis=1)
