"""Sums of words: planning a search, solving, and listing what was found. Private."""
