"""Puzzles and numbers as people read them. Private."""
