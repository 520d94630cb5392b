"""The run directory on disk: writing it safely, and reading it back. Private."""
