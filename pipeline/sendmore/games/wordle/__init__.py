"""Wordle: its rules, and the search for the strategy with the fewest guesses."""
