"""Chooses a good, varied set of puzzles from many. Private."""
