"""Waffle: the words from the letters and marks, and the fewest swaps to reach them."""
