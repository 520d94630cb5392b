"""Rebuilds the built-in model of English. `python -m language_data --help` says from what."""
