"""Slow, obvious solvers that the games are checked against."""

from collections import Counter, defaultdict
from functools import cache
from itertools import product
from math import inf


def marks(guess, answer):
    result = ["g" if x == y else "-" for x, y in zip(guess, answer, strict=True)]
    spare = [y for x, y in zip(guess, answer, strict=True) if x != y]
    for place, letter in enumerate(guess):
        if result[place] == "-" and letter in spare:
            spare.remove(letter)
            result[place] = "y"
    return "".join(result)


def hard_mode_allows(word, guess, shown):
    tiles = list(zip(guess, shown, word, strict=True))
    revealed = Counter(x for x, own, _ in tiles if own != "-")
    return all(x == y for x, own, y in tiles if own == "g") and not revealed - Counter(word)


@cache
def wordle_total(answers, guesses, is_hard, turns=6, first=None):
    if len(answers) == 1 and not first:
        return 1 if turns else inf
    best = inf
    for guess in ([first] if first else guesses) if turns else ():
        parts, total = defaultdict(list), len(answers)
        for answer in answers:
            if answer != guess:
                parts[marks(guess, answer)].append(answer)
        for shown, part in parts.items():
            allowed = tuple(w for w in guesses if not is_hard or hard_mode_allows(w, guess, shown))
            total += wordle_total(tuple(part), allowed, is_hard, turns - 1)
        best = min(best, total)
    return best


def fewest_swaps(letters, solution):
    reached, count = {letters}, 0
    while solution not in reached:
        pairs = [(i, j) for j in range(len(letters)) for i in range(j)]
        reached = {
            s[:i] + s[j] + s[i + 1 : j] + s[i] + s[j + 1 :] for s in reached for i, j in pairs
        }
        count += 1
    return count


def small_waffles(words):
    """Every 3x3 grid, as eight tiles."""
    for top, bottom, left, right in product(words, repeat=4):
        if (top[0], top[2], bottom[0], bottom[2]) == (left[0], right[0], left[2], right[2]):
            yield top + left[1] + right[1] + bottom


def small_waffle_marks(letters, solution):
    seen = defaultdict(list)
    for line in ((0, 1, 2), (5, 6, 7), (0, 3, 5), (2, 4, 7)):
        own = marks([letters[n] for n in line], [solution[n] for n in line])
        for tile, mark in zip(line, own, strict=True):
            seen[tile].append(mark)
    return "".join(min(seen[tile], key="gy-".index) for tile in range(8))


def traced_words(rows, longest):
    tiles = {(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row) if x != "."}
    paths, words = [[tile] for tile in tiles], set()
    for _ in range(longest):
        words |= {"".join(tiles[tile] for tile in path) for path in paths}
        paths = [
            [*p, tile] for p in paths for tile in tiles if tile not in p and touch(p[-1], tile)
        ]
    return words


def touch(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1


def follows(word, longer):
    return len(longer) == len(word) + 1 and not Counter(word) - Counter(longer)


def reachable(starts, words):
    """The words that chains from these can end in."""
    longer = {other for other in words if any(follows(word, other) for word in starts)}
    return set(starts) | (reachable(longer, words) if longer else set())
