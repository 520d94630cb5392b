"""Texts that are made of entries, one module a family. `table` lists them."""
