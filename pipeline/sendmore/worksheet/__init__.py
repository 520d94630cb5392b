"""Sheets of puzzles to hand out. Private."""
