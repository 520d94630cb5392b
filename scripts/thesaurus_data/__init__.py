"""Builds the thesaurus and the lists of grim words. `__main__` says how to run it."""
