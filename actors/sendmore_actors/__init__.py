"""Thin Ray wrappers around the pipeline. Private: use the command line."""
