"""The plain top-down search for the longest Add-A-Gram. Usage: addagram.py WORDS"""

import sys

with open(sys.argv[1], encoding="utf-8") as file:
    words = {"".join(sorted(word)): word for word in file.read().lower().split()}
dead_ends = set()


def chain_to(letters):
    if letters not in words or letters in dead_ends or len(letters) < 3:
        return None
    if len(letters) == 3:
        return [words[letters]]
    for index in range(len(letters)):
        if chain := chain_to(letters[:index] + letters[index + 1 :]):
            return [*chain, words[letters]]
    dead_ends.add(letters)
    return None


print(*next(filter(None, map(chain_to, sorted(words, key=len, reverse=True))), []))
