"""The fewest swaps that turn one arrangement of letters into another.

A misplaced tile is an arrow from the letter that it has to the one that it needs. A cycle of n
arrows takes n - 1 swaps, so the fewest swaps come from parting the arrows into the most cycles.
An arrow into a letter must go on with some arrow out of it, so trying each of those misses no
way. Two opposite arrows are always best taken as a cycle of their own.
"""

from collections import Counter
from functools import lru_cache

Arrow = tuple[str, str]
Join = tuple[Arrow, Arrow]  # the first tile takes the second's letter


def fewest_swaps(letters: str, solution: str) -> list[tuple[int, int]]:
    tiles, swaps = list(zip(letters, solution, strict=True)), []
    for first, second in _joins(tuple(sorted(tile for tile in tiles if tile[0] != tile[1]))):
        one, other = tiles.index(first), tiles.index(second)
        tiles[one], tiles[other] = (second[0], first[1]), (first[0], second[1])
        swaps.append((min(one, other), max(one, other)))
    return swaps


@lru_cache(maxsize=1 << 17)
def _joins(arrows: tuple[Arrow, ...]) -> tuple[Join, ...]:
    if not arrows:
        return ()
    kinds = dict.fromkeys(arrows)
    choices = [(arrow, (arrow[1], arrow[0])) for arrow in kinds if (arrow[1], arrow[0]) in kinds][
        :1
    ]
    if not choices:
        ways_on = Counter(have for have, _ in kinds)
        first = min(kinds, key=lambda arrow: ways_on[arrow[1]])
        choices = [(first, second) for second in kinds if second[0] == first[1]]
    return min(((join, *_joins(_after(arrows, *join))) for join in choices), key=len)


def _after(arrows: tuple[Arrow, ...], first: Arrow, second: Arrow) -> tuple[Arrow, ...]:
    left = list(arrows)
    left.remove(first)
    left.remove(second)
    return tuple(sorted(left + [(first[0], second[1])] * (first[0] != second[1])))
