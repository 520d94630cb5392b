"""Puzzles to solve in bulk: the lines of `sendmore batch`, and `extra_puzzles`. Private."""
